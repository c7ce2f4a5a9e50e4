// Finding the browsers that are installed. This file needs no installed package.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function find(setting, names, places = []) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return (process.env[setting] ? [process.env[setting]] : [...onPath, ...places]).find(existsSync);
}

export const chromiumPath = () =>
  find(
    "NEUROSLATE_CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
      "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
    ],
  );

export const firefoxPath = () =>
  find("NEUROSLATE_FIREFOX", ["firefox-esr", "firefox"], ["/Applications/Firefox.app/Contents/MacOS/firefox"]);

/** WebKit has no headless mode, so it needs xvfb too. */
export const webkitDriverPath = () =>
  find("NEUROSLATE_XVFB", ["xvfb-run"]) && find("NEUROSLATE_WEBKIT_DRIVER", ["WebKitWebDriver"]);

export const NO_CHROMIUM = "Install Chromium or Chrome, or set NEUROSLATE_CHROMIUM to the path of one.";

export async function launchChromium(extraFlags = []) {
  if (!chromiumPath()) throw new Error(NO_CHROMIUM);
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu", "--disable-quic", ...extraFlags] });
}
