// The layers of one output, as the figures read them.
import { range, type Rows, subscript } from "#kit";
import type { GmdhGrowth, GmdhLayer, PolynomialTerm } from "../../api/models/gmdh.ts";
import type { GmdhStage } from "./settings.ts";

export type Growth = ReturnType<typeof readGrowth>;

/** A candidate, or with layer −1 an input. */
export interface Place {
  layer: number;
  rank: number;
}

export function readGrowth(stage: GmdhStage) {
  const outputs = stage.probe<{ outputs: GmdhGrowth[] }>("inspect")?.outputs;
  const rows = stage.probe<Rows>("rows", { limit: 1 }, { refresh: "edit" });
  const formulas = stage.probe<PolynomialTerm[][]>("formula");
  const view = stage.local<{ output: number; chosen?: Place }>("growth", { output: 0, chosen: undefined });
  const output = Math.min(view.output, (outputs?.length ?? 1) - 1);
  const state = outputs?.[output];
  const layers: GmdhLayer[] = state?.layers ?? [];
  const inputNames = range(rows?.inputs[0].length ?? 0).map(
    (input) => rows!.inputNames[input] ?? subscript("x", input + 1),
  );
  const outputNames = range(outputs?.length ?? 1).map(
    (index) => rows?.classes[index] ?? rows?.targetNames[index] ?? "y",
  );
  // The engine numbers the inputs, and then each layer's kept units from the worst to the best.
  const signals: Place[] = [
    ...inputNames.map((_, rank) => ({ layer: -1, rank })),
    ...layers.flatMap(({ kept }, layer) => range(kept).map((place) => ({ layer, rank: kept - 1 - place }))),
  ];
  const isChoosable = view.chosen && layers[view.chosen.layer]?.candidates[view.chosen.rank];
  return {
    state,
    layers,
    signals,
    inputNames,
    outputNames,
    output,
    view,
    formula: formulas?.[output] ?? [],
    chosen: isChoosable ? view.chosen : layers.length ? { layer: layers.length - 1, rank: 0 } : undefined,
    nameOf: (place?: Place) =>
      !place
        ? ""
        : place.layer < 0
          ? inputNames[place.rank]
          : `${String.fromCharCode(65 + place.layer)}${place.rank + 1}`,
  };
}
