// The first message is the engine. Later ones add a family of models to it, or are for the scheduler.
import { addFamily, start } from "../api/engine.ts";
import { Scheduler } from "./scheduler.ts";

const SLICE_TIME = 8;

onmessageerror = () => postMessage(false);
onmessage = async ({ data: build }) => {
  const scheduler = new Scheduler((reply) => postMessage(reply), SLICE_TIME);
  let inOrder = Promise.resolve();
  onmessage = ({ data }) => {
    inOrder = inOrder
      .then(() => ("family" in data ? addFamily(data.family, data.module) : scheduler.receive(data)))
      .catch(() => postMessage({ crashedTask: undefined }));
  };
  postMessage(
    await start(build).then(
      () => true,
      () => false,
    ),
  );
};
