// The network that predicts and is exported: one opened from a file, or else a copy of the run's.
import { type Message, NeuroslateError } from "#kit";
import { withFamilies } from "../../api/engine.ts";
import { Network } from "../../api/network.ts";
import type { Trained } from "../../runner/predictions.ts";
import type { Bench } from "./plan.ts";

const MAX_MEGABYTES = 100;

export interface InUse extends Trained {
  /** The text that it was loaded from. */
  saved: string;
  /** Of the file that it was opened from. */
  name?: string;
}

interface State {
  opened?: InUse;
  trouble?: { name: string; failure: Message };
  /** Not drawn from, so changing it asks for no new drawing. */
  copy: { saved?: unknown; inUse?: InUse; hasBegun?: boolean };
}

export const networkState = (stage: Bench) => stage.local<State>("network", { copy: {} });

function load(text: string, name?: string): InUse {
  const network = Network.load(text);
  const { data } = network.summary;
  if (data) return { network, data, saved: text, name };
  network.free();
  throw new NeuroslateError("untrained");
}

export async function openNetwork(stage: Bench, file: File): Promise<void> {
  const state = networkState(stage);
  try {
    const size = Math.ceil(file.size / 1e6);
    if (size > MAX_MEGABYTES) throw new NeuroslateError("file-too-large", { size, limit: MAX_MEGABYTES });
    const text = await file.text();
    [state.opened, state.trouble] = [await withFamilies(() => load(text, file.name)), undefined];
  } catch (failure) {
    if (failure instanceof NeuroslateError) state.trouble = { name: file.name, failure };
    else stage.complain(failure);
  }
}

/** Undefined before training, and while it goes on. */
export function networkInUse(stage: Bench): InUse | undefined {
  const { opened, copy } = networkState(stage);
  if (opened) return opened;
  // Saving a large network takes time from the training, so it is not asked for until it can be used.
  if (stage.state === "running" || !stage.status()!.steps) return undefined;
  const saved = stage.probe<object>("save", undefined, { refresh: "slow" });
  if (!saved) return undefined;
  const copyOut = () => {
    if (copy.saved === saved) return;
    const inUse = load(JSON.stringify(saved));
    copy.inUse?.network.free();
    Object.assign(copy, { saved, inUse });
  };
  if (copy.hasBegun) copyOut();
  // The first copy is slow, and gets a task of its own. The next drawing meets any failure again, and shows it.
  else setTimeout(() => withFamilies(() => copy.inUse ?? copyOut()).then(stage.redraw, stage.redraw));
  copy.hasBegun = true;
  return copy.inUse;
}
