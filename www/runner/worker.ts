// The first message is the packed engine; every later one is for the scheduler.
import { start } from "../api/engine.ts";
import { Scheduler } from "./scheduler.ts";

const SLICE_TIME = 8;

onmessage = async ({ data: packed }) => {
  const scheduler = new Scheduler((reply) => postMessage(reply), SLICE_TIME);
  onmessage = ({ data }) => scheduler.receive(data);
  postMessage(
    await start(packed).then(
      () => true,
      () => false,
    ),
  );
};
