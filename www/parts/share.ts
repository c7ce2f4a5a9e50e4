import type { Frame } from "../frame/layout.ts";

export const sharePanel = (frame: Frame) => frame.opening.id;
