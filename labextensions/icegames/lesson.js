import { execute, recall, remember, widgetIds } from "./kernel.js";
import { holdHeight, WAKING } from "./page.js";

/** @import {Shown} from "./kernel.js" */

const WIDGET = "application/vnd.jupyter.widget-view+json";

/**
 * For a cell that nobody asked to run, by who wrote its code: how long it may keep the kernel from the
 * widgets, and how many kernels may end under it before it is left out.
 */
const LIMITS = {
  learner: { seconds: 3, kernels: 1 },
  unknown: { seconds: 15, kernels: 2 },
  author: { seconds: 60, kernels: 2 },
};

/** Keeps an open lesson's widgets alive: it runs each cell that its kernel has not yet run. */
export class Lesson {
  /** @param {any} panel @param {any} kernels the server's */
  constructor(panel, kernels) {
    this.panel = panel;
    this.kernels = kernels;
    this.session = panel.sessionContext;
    /** @type {Shown} */
    this.shown = {};
    /** @type {Record<string, any[]>} The outputs that pictures stand in for. */
    this.saved = {};
    /** Counts the passes over the cells. A new one ends the one before. */
    this.pass = 0;
    /** @type {Record<string, number>} By code, how often it began and never ended. */
    this.unfinished = Object.create(null);
    this.savedSources = this.sources();

    let restarting = false;
    this.session.statusChanged.connect((/** @type {any} */ _, /** @type {string} */ status) => {
      if (status.endsWith("restarting")) {
        restarting = true;
        this.showPictures();
      } else if (restarting && status === "idle") {
        restarting = false;
        this.wake();
      }
    }, panel);
    panel.context.saveState.connect((/** @type {any} */ _, /** @type {string} */ state) => {
      if (state === "completed" && this.isOpen) this.savedSources = this.sources();
    }, panel);
    this.session.kernelChanged.connect(() => this.wake(), panel);
    this.wake();
  }

  get isOpen() {
    return !this.panel.content.isDisposed;
  }

  get hasKernel() {
    return this.isOpen && Boolean(this.session.session?.kernel);
  }

  /** @returns {any[]} */
  get cells() {
    return this.panel.content.widgets.filter((/** @type {any} */ cell) => cell.model.type === "code");
  }

  sources() {
    return JSON.stringify([...this.panel.model.cells].map((cell) => cell.sharedModel.getSource()));
  }

  /** What we did is no reason to ask the learner whether to save. */
  stayClean() {
    if (this.isOpen && this.sources() === this.savedSources) this.panel.model.dirty = false;
  }

  /** A widget that its kernel may not have would read "model not found". Its picture stands in. */
  showPictures() {
    this.pass++;
    this.shown = {};
    for (const cell of this.cells) {
      const outputs = widgetOutputs(cell);
      if (!outputs) continue;
      this.saved[cell.model.id] = outputs;
      const withoutWidget = (/** @type {any} */ { [WIDGET]: _, ...data }) => data;
      cell.model.outputs.fromJSON(
        outputs.map((out) => (out.data ? { ...out, data: withoutWidget(out.data) } : out)),
      );
    }
    this.stayClean();
  }

  /** Shows again the widgets that the kernel has, and runs the other cells. */
  async wake() {
    if (!this.isOpen) return;
    this.showPictures();
    return this.makePass(async (kernel, isCurrent) => {
      const timer = setTimeout(() => this.free(kernel), LIMITS.unknown.seconds * 1000);
      const [kept, ids] = await Promise.all([recall(kernel), widgetIds(kernel)]).finally(() =>
        clearTimeout(timer),
      );
      if (!isCurrent()) return;
      // A lesson that was run by hand before it was trusted has widgets, of which the kernel kept no list.
      const isAlive = (/** @type {any} */ output) => ids.includes(output.data?.[WIDGET]?.model_id);
      const ranUnseen = !Object.keys(kept).length && Object.values(this.saved).flat().some(isAlive);
      for (const cell of this.cells) {
        const { id, executionCount } = cell.model;
        const outputs = kept[id] ?? this.saved[id];
        const hasRun = id in kept || (ranUnseen && executionCount);
        if (!hasRun || this.hasBegun(cell)) continue;
        if (outputs?.some(isAlive)) cell.model.outputs.fromJSON(outputs);
        this.note(cell);
      }
      let isFirst = true;
      for (const cell of this.cells) {
        if (!isCurrent()) return;
        if (cell.isDisposed || this.hasBegun(cell)) continue;
        const { seconds, kernels } = LIMITS[this.writerOf(cell)];
        if (this.unfinished[source(cell)] >= kernels) continue;
        const { drawn } = await this.run(kernel, cell, seconds);
        // The first board must not wait while the browser sets up all the others.
        if (isFirst) await drawn;
        isFirst = false;
      }
    });
  }

  /** Interrupts a cell that an earlier page left running: whoever is stuck in a loop reloads. */
  async free(/** @type {any} */ kernel) {
    await this.kernels.refreshRunning();
    const state = [...this.kernels.running()].find(({ id }) => id === kernel.id)?.execution_state;
    if (state === "busy" && this.isOpen && !this.cells.some((cell) => this.hasBegun(cell)))
      kernel.interrupt();
  }

  runAll() {
    for (const cell of this.panel.content.widgets) if (cell.model.type === "markdown") cell.rendered = true;
    return this.makePass(async (kernel, isCurrent) => {
      for (const cell of this.cells) if (isCurrent() && !cell.isDisposed) await this.run(kernel, cell);
    });
  }

  /** @param {(kernel: any, isCurrent: () => boolean) => Promise<void>} work */
  async makePass(work) {
    const pass = ++this.pass;
    const isCurrent = () => pass === this.pass && this.isOpen;
    this.panel.addClass(WAKING);
    try {
      await this.session.ready;
      if (!isCurrent() || !this.hasKernel) return;
      const { kernel } = this.session.session;
      kernel.anyMessage.connect(this.noteRunByHand, this);
      await work(kernel, isCurrent);
    } catch (error) {
      // Jupyter cancels the requests to a kernel that goes away.
      if (isCurrent() && !String(error).includes("Canceled future")) console.error("icegames:", error);
    } finally {
      if (isCurrent()) {
        this.panel.removeClass(WAKING);
        this.stayClean();
      }
    }
  }

  /** @param {any} cell */
  hasBegun({ model }) {
    return model.id in this.shown || model.executionState === "running";
  }

  /** Our own notebooks keep each cell's code as it was given. @param {any} cell */
  writerOf(cell) {
    const given = (/** @type {any} */ { model }) => model.getMetadata("icegames")?.given;
    if (given(cell) === source(cell)) return "author";
    return this.cells.some(given) ? "learner" : "unknown";
  }

  /** @param {any} cell one that has run */
  note(cell) {
    const shown = { [cell.model.id]: widgetOutputs(cell) };
    Object.assign(this.shown, shown);
    if (this.hasKernel) remember(this.session.session.kernel, shown).catch(() => {});
  }

  /** @param {any} _kernel @param {{msg: any, direction: string}} message */
  noteRunByHand(_kernel, { msg, direction }) {
    if (direction !== "send" || !msg.metadata.cellId || msg.metadata.icegames || !this.isOpen) return;
    const cell = this.cells.find(({ model }) => model.id === msg.metadata.cellId);
    // Jupyter hands the request to the cell once it is sent.
    queueMicrotask(async () => {
      const reply = await cell?.outputArea.future?.done.catch(() => {});
      if (reply && !reply.content.status.startsWith("abort") && !cell.isDisposed) this.note(cell);
    });
  }

  /**
   * Runs a cell without selecting it. Its picture stays until there is something to put in its place.
   * @param {any} kernel
   * @param {any} cell
   * @param {number} [seconds] after which it is interrupted, if nobody asked for it
   */
  async run(kernel, cell, seconds) {
    const { model, outputArea } = cell;
    const [code, before] = [source(cell), outputArea.future];
    let timer = 0;
    let drawn = Promise.resolve();
    /** @type {any} */
    let request;
    // If the learner has run the cell meanwhile, its outputs are theirs.
    const isOurs = () =>
      !cell.isDisposed && (outputArea.future === before || outputArea.future?.msg.metadata.icegames);
    const takeOver = () => {
      if (!isOurs() || outputArea.future === request) return;
      drawn = holdHeight(outputArea.node);
      model.trusted = true;
      outputArea.future = request;
    };
    const follow = (/** @type {any} */ future) => {
      request = future;
      future.registerMessageHook((/** @type {any} */ { header: { msg_type: type } }) => {
        if (type === "execute_input")
          timer = seconds ? setTimeout(() => kernel.interrupt(), seconds * 1000) : 0;
        else if (type !== "status" && !type.startsWith("comm_")) takeOver();
        return true;
      });
    };
    model.executionState = "running";
    this.unfinished[code] = (this.unfinished[code] ?? 0) + 1;
    try {
      const options = { metadata: { cellId: model.id, icegames: true }, follow };
      const reply = await execute(kernel, { code, allow_stdin: !seconds }, options);
      takeOver();
      if (isOurs()) {
        model.executionCount = code.trim() ? reply.execution_count : null;
        this.note(cell);
      }
    } catch (error) {
      // Running the cell by hand cancels our request too, and then the lesson goes on.
      if (isOurs()) throw error;
    } finally {
      clearTimeout(timer);
      if (isOurs()) model.executionState = "idle";
      this.stayClean();
    }
    delete this.unfinished[code];
    return { drawn };
  }
}

/** @param {any} cell @returns {string} */
function source(cell) {
  return cell.model.sharedModel.getSource();
}

/** A cell's outputs, if they hold a widget. @param {any} cell @returns {any[] | null} */
function widgetOutputs(cell) {
  const outputs = cell.model.outputs.toJSON();
  return outputs.some((/** @type {any} */ output) => output.data?.[WIDGET]) ? outputs : null;
}
