import { Table } from '../../state/index.ts';

// Testing every free region against more AABBs than this costs more than recomputing the regions.
const MAX_AREA_COUNT = 32;

/** The AABBs in which tiles changed or static solids appeared since the free regions were last validated. */
export class ChangedAreas extends Table {
  /** Whether the whole level counts as changed, in which case the rows are meaningless. */
  coversLevel = true;

  constructor() {
    super(4);
  }

  /** Adds a row, and returns its offset for the caller to write an AABB to. */
  addArea(): number {
    if (this.end === MAX_AREA_COUNT * this.stride) {
      this.coversLevel = true;
      this.end = 0;
    }
    return this.extend();
  }

  clear(): void {
    this.coversLevel = false;
    this.end = 0;
  }
}
