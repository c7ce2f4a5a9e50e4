import { segments } from "#kit";

/** A few words in a panel's head, of which one is underlined. */
export const quietChoice = <Value extends string>(
  label: string,
  value: Value | undefined,
  values: readonly Value[],
  wordFor: (value: Value) => string,
  onChange: (value: Value) => unknown,
) =>
  segments({
    label,
    value: value!,
    options: values.map((value) => ({ value, label: wordFor(value), kind: "quiet" })),
    onChange,
  });
