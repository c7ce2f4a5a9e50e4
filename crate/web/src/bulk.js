// The JavaScript side of bulk.rs.

/** The length of a list that holds only numbers, and zero for anything else. */
export function countNumbers(value) {
  if (!Array.isArray(value)) return ArrayBuffer.isView(value) && typeof value[0] === "number" ? value.length : 0;
  for (let index = 0; index < value.length; index++) if (typeof value[index] !== "number") return 0;
  return value.length;
}

// Adding zero turns −0 into 0, as JSON would.
export function copyNumbers(list, into) {
  for (let index = 0; index < into.length; index++) into[index] = list[index] + 0;
}

export function listOf(numbers) {
  const list = [];
  for (let index = 0; index < numbers.length; index++) list.push(numbers[index] + 0);
  return list;
}

const encoder = new TextEncoder();

/** Writes as much as fits. `progress` counts the text's units read, and the bytes written. */
export function encodeText(text, from, into, progress) {
  const { read, written } = encoder.encodeInto(text.slice(from), into);
  progress[0] += read;
  progress[1] += written;
}
