// <neuro-slate>: its attributes, its methods and its life in the host's page.
import { render } from "lit/html.js";

import type { Message } from "../api/messages.ts";
import { drawNow, type Steps, withNextFrame } from "../kit/drawing.ts";
import kitStyles from "../kit/kit.css";
import plotStyles from "../kit/plots.css";
import { type Palette, paletteFor, paletteStyle } from "../kit/palette.ts";
import { adopt, FAMILY_REQUEST, type FamilyRequest } from "../kit/view.ts";
import { sharedConnection } from "../runner/connection.ts";
import { noteSeen, noteUnseen } from "./canvas-room.ts";
import frameStyles from "./frame.css";
import { keepEventsInside, keepRoomForNewPanels, watchSurroundings } from "./host.ts";
import { isLongText, Keeper } from "./keeper.ts";
import { failureLayout, layout, loadingLayout } from "./layout.ts";
import { checksum } from "./link.ts";
import { completed, type Opening, readOpening } from "./opening.ts";
import { Session } from "./session.ts";
import { LessonStage } from "./stage.ts";
import { differences, type LessonState, type State, type Values } from "./state.ts";

import { asFailure, pickLanguage, type Translator, translator } from "./words.ts";

const OPENING_ATTRIBUTES = ["lesson", "settings", "src", "state"];
const SAVE_DELAY = 400;
/** Milliseconds. On a slow device, markup that took longer to make goes into the page in another task. */
const COMPOSING_SLICE = 6;

export interface Status {
  state: State | "error";
  epoch: number;
  loss: number | null;
}

export class NeuroSlate extends HTMLElement {
  static observedAttributes = [...OPENING_ATTRIBUTES, "lang", "theme", "hide", "heading", "expanded"];

  /** Settles once the lesson is drawn, or its message is shown. It never rejects. */
  ready!: Promise<void>;
  t!: Translator;
  palette!: Palette;
  figureWidth = 800;
  hiddenNames = new Set<string>();

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #slate = this.#root.appendChild(Object.assign(document.createElement("div"), { className: "slate" }));
  #opening?: Opening;
  #stage?: LessonStage;
  #failure?: Message;
  #resolveReady?: () => void;
  #attempt = 0;
  #keeper?: Keeper;
  #savedSettings: Values = {};
  #drawPending = false;
  #drawings = 0;
  #saveTimer?: ReturnType<typeof setTimeout>;
  #unwatch?: () => void;
  #visible = true;

  constructor() {
    super();
    keepEventsInside(this.#slate);
    this.#slate.addEventListener(FAMILY_REQUEST, (event) => {
      const { family, retry } = (event as CustomEvent<FamilyRequest>).detail;
      this.#stage?.awaitFamily(family, retry);
    });
    this.#expectReady();
  }

  get status(): Status {
    const run = this.#stage?.status();
    return {
      state: this.#failure ? "error" : (this.#stage?.state ?? "ready"),
      epoch: run?.epoch ?? 0,
      loss: run?.measures[0] ?? null,
    };
  }

  play = () => this.#act((stage) => stage.play());
  pause = () => this.#act((stage) => stage.pause());
  step = () => this.#act((stage) => stage.step());
  reset = () => this.#act((stage) => stage.reset());

  /** Asks the lesson's run a question, such as `"weights"`. */
  async query(name: string, details?: object, run?: string): Promise<unknown> {
    await this.ready;
    return this.#stage?.ask(name, details, run);
  }

  async #act(action: (stage: LessonStage) => Promise<unknown>): Promise<void> {
    if (this.#resolveReady) await this.ready;
    if (this.#stage) await action(this.#stage);
  }

  connectedCallback(): void {
    adopt(this.#root, kitStyles, plotStyles, frameStyles);
    if (this.#unwatch) return this.#restyle();
    this.#unwatch = watchSurroundings(this, this.#slate, {
      restyle: () => this.#restyle(),
      leave: () => this.#leave(),
      resize: (width) => {
        this.figureWidth = width;
        this.#slate.classList.toggle("narrow", width < 600);
        this.redraw();
      },
      show: (visible) => {
        this.#visible = visible;
        (visible ? noteSeen : noteUnseen)(this.#slate);
        this.#stage?.session.rest(!visible);
      },
    });
    this.#restyle();
    if (this.#stage) void this.#stage.session.open(this.#stage.session.saved).catch(this.#stage.complain);
    else void this.#open();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#unwatch?.();
      this.#unwatch = undefined;
      noteSeen(this.#slate);
      this.#attempt++;
      this.#suspend();
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (OPENING_ATTRIBUTES.includes(name)) {
      this.#suspend();
      this.#stage = undefined;
      if (this.#unwatch) void this.#open();
    } else if (this.#unwatch) this.#restyle();
  }

  #leave(): void {
    this.#save();
    this.#keeper?.hurry();
  }

  #suspend(): void {
    this.#leave();
    this.#stage?.cancelBatches();
    this.#stage?.session.close();
  }

  #expectReady(): void {
    if (!this.#resolveReady) this.ready = new Promise((resolve) => (this.#resolveReady = resolve));
  }

  #restyle(): void {
    const language = pickLanguage(
      this.getAttribute("lang"),
      this.parentElement?.closest("[lang]")?.getAttribute("lang"),
    );
    this.t = translator(language, this.#opening?.words);
    this.palette = paletteFor(this.getAttribute("theme"));
    this.hiddenNames = new Set(this.getAttribute("hide")?.split(/[\s,]+/));
    this.#slate.lang = language;
    this.#slate.style.cssText = paletteStyle(this.palette);
    this.redraw();
  }

  async #open({ bare = false, forget = false } = {}): Promise<void> {
    const attempt = ++this.#attempt;
    const superseded = () => attempt !== this.#attempt;
    this.#expectReady();
    this.#stage?.session.close();
    this.#stage = this.#failure = undefined;
    this.redraw();
    try {
      // Children and further attributes may still be on their way.
      await (document.readyState === "loading" ? new Promise((go) => addEventListener("DOMContentLoaded", go)) : null);
      if (superseded()) return;
      const [opening] = await Promise.all([readOpening(this, bare), sharedConnection.open()]);
      if (superseded()) return;
      this.#opening = opening;
      const key = this.#keyFor(opening);
      if (this.#keeper?.key !== key) this.#keeper = new Keeper(key);
      this.#keeper.loss = undefined;
      adopt(this.#root, opening.lesson.styles ?? "");
      const resume = async (kept: LessonState) =>
        superseded() ||
        this.#begin(opening, { ...kept, settings: { ...opening.state.settings, ...kept.settings } }).then(
          () => true,
          superseded,
        );
      const resumed = !forget && (await this.#keeper.recall(resume));
      if (!resumed && !superseded()) await this.#begin(opening, opening.state);
      if (superseded()) return;
      if (forget) this.#save();
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (this.hasAttribute("autoplay") && !resumed && !still) void this.#stage!.play();
    } catch (thrown) {
      if (superseded()) return;
      this.#failure = asFailure(thrown);
    }
    this.#draw();
    drawNow();
    this.#resolveReady?.();
    this.#resolveReady = undefined;
  }

  async #begin(opening: Opening, state: LessonState): Promise<void> {
    const session = new Session(opening.lesson, completed(opening, state).settings, (event) => {
      this.redraw();
      if (event) this.dispatchEvent(new CustomEvent(event, { detail: this.status, bubbles: true }));
    });
    const stage = (this.#stage = new LessonStage(session, this));
    this.#restyle();
    try {
      session.rest(!this.#visible);
      await session.open(state);
      // One drawing asks its questions, and their answers, or a family that it lacked, may lead the next to ask more.
      for (let round = 0; round < 4 && this.#stage === stage; round++) {
        const [awaited, asked] = [stage.arriving, await this.#draw()];
        await stage.arriving;
        if (!asked && stage.arriving === awaited) break;
      }
    } catch (refusal) {
      session.close();
      if (this.#stage === stage) this.#stage = undefined;
      throw refusal;
    }
  }

  /** Tells this demo from the others on its page, and from what the lecturer had written here before. */
  #keyFor({ id, state }: Opening): string {
    const twins = [...document.querySelectorAll(this.localName)].filter((other) =>
      OPENING_ATTRIBUTES.every((name) => other.getAttribute(name) === this.getAttribute(name)),
    );
    return [id, this.id, twins.indexOf(this), checksum(new TextEncoder().encode(JSON.stringify(state)))].join();
  }

  #saveSoon({ shown, state, session }: LessonStage): void {
    // A long table takes a moment to store, so that begins at once.
    const isNewAndLong = ([name, value]: [string, unknown]) =>
      value !== this.#savedSettings[name] && isLongText((value as Values | null)?.text);
    if (Object.entries(session.settings.applied).some(isNewAndLong)) this.#save();
    else if (state !== "running" || shown !== this.#savedSettings)
      this.#saveTimer ??= setTimeout(() => this.#save(), SAVE_DELAY);
  }

  #save(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    if (!this.#stage?.session.runs.main || !this.#opening) return;
    const { settings, ...progress } = this.#stage.session.saved;
    this.#savedSettings = settings;
    const changes = differences(settings, this.#opening.state.settings);
    const edited = Object.values(progress.runs ?? {}).some((run) => run.edits.length > 0);
    const state = { lesson: this.#opening.id, settings: changes, ...progress };
    const keeper = this.#keeper!;
    const { trouble, loss } = keeper;
    void keeper
      .remember(edited || Object.keys(changes).length ? state : undefined)
      .then(() => (keeper.trouble === trouble && keeper.loss === loss) || this.redraw());
  }

  redraw(): void {
    if (this.#drawPending) return;
    this.#drawPending = true;
    withNextFrame(() => this.#drawInSteps());
  }

  *#drawInSteps(): Steps {
    if (!this.#drawPending) return;
    const show = this.#compose();
    yield COMPOSING_SLICE;
    void show();
  }

  /** If the figure asked new questions, this gives true once they are answered. */
  async #draw(): Promise<boolean> {
    return this.#compose()();
  }

  /** Makes the markup, and gives the action that shows it unless it has been overtaken. */
  #compose(): () => Promise<boolean> {
    this.#drawPending = false;
    const [drawing, stage, opening] = [++this.#drawings, this.#stage, this.#opening];
    if (!this.#unwatch) return async () => false;
    const isOpen = !this.#failure && stage && opening && stage.status();
    const startOver = () => this.#open({ forget: true });
    const markup = isOpen
      ? layout({ element: this, stage, opening, startOver, keeper: this.#keeper! })
      : this.#notice();
    return async () => {
      if (drawing !== this.#drawings || stage !== this.#stage || !this.#unwatch) return false;
      render(markup, this.#slate);
      if (!isOpen) return false;
      keepRoomForNewPanels(this.#slate);
      this.#saveSoon(stage);
      return stage.session.watch();
    };
  }

  /** What stands in for a lesson that is not open. */
  #notice() {
    if (!this.#failure) return loadingLayout(this.t, this.#stage?.session.runs.loading);
    const hasExtras = this.children.length > 0 || ["settings", "src", "state"].some((name) => this.hasAttribute(name));
    const openBare = hasExtras ? () => this.#open({ bare: true }) : undefined;
    return failureLayout(this.t, this.#failure, () => this.#open(), openBare);
  }
}
