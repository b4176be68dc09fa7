import { type Column, InputError, validateFieldValue } from '../state/index.ts';
import type { Definition } from './component.ts';

export interface SavedField {
  /** The key in a saved game: `singleton.field`. */
  readonly name: string;
  readonly definition: Definition;
  readonly column: Column;
}

/** The fields of the saved singletons among `definitions`. References are omitted: no object outlives its run. */
export function listSavedFields(definitions: readonly Definition[]): SavedField[] {
  return definitions
    .filter(({ options }) => options.saved)
    .flatMap((definition) =>
      [...definition.layout.columns.values()]
        .filter(({ field }) => (field.item ?? field).kind !== 'ref')
        .map((column) => ({ name: `${definition.name}.${column.name}`, definition, column })),
    );
}

export function validateSavedValue({ name, column }: SavedField, value: unknown): void {
  const validationError = validateFieldValue(column.field, value);
  if (validationError) throw new InputError(`In the saved game, ${name} ${validationError}.`);
}
