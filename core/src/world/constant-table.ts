import { GameError, MAX_CONSTANTS, takeCreatedConstants } from '../state/index.ts';
import { type Content, decodeContent, encodeContent, getContentKey } from './constant-content.ts';

/** How another process finds a constant: by its position in the game's definition, or else by its content. */
type Descriptor =
  | { readonly declared: string }
  | { readonly content: Content; readonly createdIndex: number; readonly className: string };

/** Describes the constant indexes in a snapshot. `descriptors` is a getter, so it costs nothing until it is cloned. */
export interface ExportedConstants {
  readonly descriptors: readonly Descriptor[];
}

/**
 * Indexes the values of a game's `asset` fields and particles. The indexes follow first use, so they differ between
 * processes, and `importIndex` translates those of a snapshot. Only cosmetic state holds them.
 */
export class ConstantTable {
  /** Append-only. Index 0 means no asset. */
  readonly values: (object | undefined)[] = [undefined];
  readonly exported: ExportedConstants;
  readonly #indexes = new Map<object | undefined, number>([[undefined, 0]]);
  readonly #descriptors: Descriptor[] = [{ declared: '' }];
  readonly #declaredIds = new Map<object, string>();
  readonly #declared = new Map<string, object>();
  readonly #created = takeCreatedConstants();
  readonly #createdIndexes = new Map(this.#created.map((value, index) => [value, index]));
  readonly #contents = new WeakMap<object, Content>();
  /** By content key, the indexes that hold a copy because the original has not been seen in this process. */
  readonly #copies = new Map<string, number>();
  readonly #imported = new WeakMap<Descriptor, number>();

  constructor() {
    const getDescriptors = (): Descriptor[] => {
      const descriptors = this.#descriptors;
      while (descriptors.length < this.values.length)
        descriptors.push(this.#createDescriptor(this.values[descriptors.length]!));
      return descriptors;
    };
    this.exported = {
      get descriptors() {
        return getDescriptors();
      },
    };
  }

  /** Identifies the objects among `values` by `scope` and their position, which every process must agree on. */
  declare(scope: string, values: readonly unknown[]): void {
    const objects = new Set(values.filter((value) => typeof value === 'object' && value !== null));
    for (const [index, value] of [...objects].entries()) {
      this.#declared.set(`${scope}#${index}`, value);
      if (!this.#declaredIds.has(value)) this.#declaredIds.set(value, `${scope}#${index}`);
    }
  }

  indexOf(value: object | undefined): number {
    return this.#indexes.get(value) ?? this.#replaceCopy(value!) ?? this.#append(value!);
  }

  /** This table's index for the constant at `index` of another table's `descriptors`. */
  importIndex(descriptors: readonly Descriptor[], index: number): number {
    if (index === 0) return 0;
    const descriptor = descriptors[index];
    let imported = this.#imported.get(descriptor);
    if (imported === undefined) this.#imported.set(descriptor, (imported = this.#resolveDescriptor(descriptor, index)));
    return imported;
  }

  #append(value: object): number {
    if (this.values.length > MAX_CONSTANTS) {
      throw new GameError(`Over ${MAX_CONSTANTS} assets are in use. Create art at module level, not in a hook.`);
    }
    this.#indexes.set(value, this.values.length);
    return this.values.push(value) - 1;
  }

  /** An original takes the index of its copy, so that assigning it does not restart a clip that is playing. */
  #replaceCopy(value: object): number | undefined {
    const key = this.#copies.size > 0 ? this.#getKey(value) : undefined;
    const index = key === undefined ? undefined : this.#copies.get(key);
    if (index === undefined) return undefined;
    this.#copies.delete(key!);
    this.#indexes.set(value, index);
    this.values[index] = value;
    return index;
  }

  #getContent(value: object): Content {
    const content = this.#contents.get(value) ?? encodeContent(value);
    // Opaque content is not cached, because its file may be loaded later.
    if (content.type !== 'opaque') this.#contents.set(value, content);
    return content;
  }

  #getKey(value: object): string | undefined {
    return getContentKey(this.#getContent(value));
  }

  #createDescriptor(value: object): Descriptor {
    const declared = this.#declaredIds.get(value);
    if (declared !== undefined) return { declared };
    const content = this.#getContent(value);
    const className = content.type === 'opaque' ? content.name : value.constructor.name;
    return { content, createdIndex: this.#createdIndexes.get(value) ?? -1, className };
  }

  #resolveDescriptor(descriptor: Descriptor, sourceIndex: number): number {
    if ('declared' in descriptor) {
      const value = this.#declared.get(descriptor.declared);
      if (!value) throw new GameError('This snapshot holds an asset from another game, or another version of it.');
      return this.indexOf(value);
    }
    const { content, createdIndex, className } = descriptor;
    const key = getContentKey(content);
    // The position is only a hint: it shifts when a process has loaded a shared module for an earlier game.
    const hinted = this.#created[createdIndex];
    if (hinted?.constructor.name === className) {
      const hintedKey = this.#getKey(hinted);
      if (key === undefined || hintedKey === undefined || hintedKey === key) return this.indexOf(hinted);
    }
    const copyKey = key ?? `${sourceIndex} ${createdIndex} ${className}`;
    const copyIndex = this.#copies.get(copyKey);
    if (copyIndex !== undefined) return copyIndex;
    const isEqual = (value: object | undefined): boolean => value !== undefined && this.#getKey(value) === key;
    const original = key === undefined ? undefined : (this.values.find(isEqual) ?? this.#created.find(isEqual));
    if (original) return this.indexOf(original);
    const index = this.#append(decodeContent(content) as object);
    this.#copies.set(copyKey, index);
    return index;
  }
}
