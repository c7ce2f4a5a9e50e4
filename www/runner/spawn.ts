// Workers made from source text, which needs no address of its own and so works from any host.

const addresses = new Map<string, string>();

/** `ask` gives the worker's next message, or undefined if it failed to start, as under a policy that forbids it. */
export function workerFrom(source: string) {
  try {
    if (!addresses.has(source))
      addresses.set(source, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    const port = new Worker(addresses.get(source)!);
    const failed = new Promise<undefined>((resolve) => (port.onerror = () => resolve(undefined)));
    const ask = <Answer>(question: unknown) => {
      const answer = new Promise<Answer>((resolve) => {
        port.onmessage = ({ data }) => resolve(data);
        port.postMessage(question);
      });
      return Promise.race([failed, answer.catch(() => undefined)]);
    };
    return { port, ask };
  } catch {
    // WebKit throws where the others fire an error event.
    return undefined;
  }
}
