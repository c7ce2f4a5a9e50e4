// Firefox and WebKit, each as `{ visit(address, action, argument), close() }`.
import { spawn } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { firefoxPath, webkitDriverPath } from "../../scripts/browsers.js";
import { listen } from "../../scripts/server.js";

const PATIENCE = 240_000;

export async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath(),
    timeout: PATIENCE,
    protocolTimeout: PATIENCE,
  });
  const page = await browser.newPage();
  const visit = async (address, action, argument) => {
    await page.goto(address, { timeout: PATIENCE });
    return page.evaluate(action, argument);
  };
  return { visit, close: () => browser.close() };
}

export async function startWebKit() {
  const placeholder = await listen(() => {});
  const { port } = placeholder.address();
  await new Promise((resolve) => placeholder.close(resolve));
  const driver = spawn("xvfb-run", ["--auto-servernum", webkitDriverPath(), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => process.kill(-driver.pid);
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; tries < 300 && !(await send("/status", undefined, "GET").catch(() => false)); tries++)
      await delay(200);
    const { sessionId } = await send("/session", { capabilities: { alwaysMatch: { timeouts: { script: PATIENCE } } } });
    const visit = async (url, action, argument) => {
      await send(`/session/${sessionId}/url`, { url });
      return send(`/session/${sessionId}/execute/sync`, {
        script: `return (${action})(arguments[0])`,
        args: [argument ?? null],
      });
    };
    return { visit, close: () => send(`/session/${sessionId}`, undefined, "DELETE").finally(stop) };
  } catch (error) {
    stop();
    throw error;
  }
}
