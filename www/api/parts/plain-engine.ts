export { default as packed } from "generated:plain-engine";
