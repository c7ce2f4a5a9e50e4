// Modules that the build supplies.

/** The wasm, deflated and in base64. */
declare module "generated:engine" {
  const packed: string;
  export default packed;
}

declare module "generated:plain-engine" {
  const packed: string;
  export default packed;
}

/** English for errors and notes. */
declare module "generated:api-words" {
  const words: Record<string, string>;
  export default words;
}
