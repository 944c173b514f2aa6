// Where we hook into JupyterLab and Notebook 7. Their objects are typed `any`: we install none of their packages.
import { Lesson } from "./lesson.js";
import { dress } from "./page.js";

const PICTURES = ["execute_result", "display_data"];

/** @param {any} translation the package @jupyterlab/translation, if this application has it */
export function plugins(translation) {
  const lessons = { id: "icegames:lessons", autoStart: true, activate: openLessonsLive };
  const optional = [translation?.ITranslatorConnector];
  const language = { id: "icegames:language", autoStart: true, optional, activate: speakTheLessonsLanguage };
  return optional[0] ? [lessons, language] : [lessons];
}

/**
 * Jupyter signs whatever it saves with no rich output, whoever wrote it, so only a signature on one counts.
 * @param {any} notebook as JSON
 */
function isTrustedLesson({ metadata, cells }) {
  /** @type {any[]} */
  const code = cells.filter((/** @type {any} */ cell) => cell.cell_type === "code");
  const outputs = code.flatMap((cell) => cell.outputs);
  return (
    metadata.icegames?.live === true &&
    code.every((cell) => cell.metadata.trusted) &&
    (!code.length || outputs.some((output) => PICTURES.includes(output.output_type)))
  );
}

/** @param {any} app */
function openLessonsLive(app) {
  /** @type {WeakMap<object, Lesson>} by document, which may have several views */
  const lessons = new WeakMap();

  async function adopt(/** @type {any} */ panel) {
    const { context } = panel;
    await context.ready;
    if (panel.isDisposed || !context.model.getMetadata("icegames")) return;
    if (!isTrustedLesson(context.model.toJSON())) return;
    dress(app, panel);
    if (!lessons.get(context)?.isOpen) lessons.set(context, new Lesson(panel, app.serviceManager.kernels));
  }
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew: (/** @type {any} */ panel) => void adopt(panel),
  });

  // A command cannot be replaced, and Jupyter's "Run All" jumps to the bottom and stops at the first error.
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (/** @type {string} */ id, /** @type {object} */ args) => {
    const panel = app.shell.currentWidget;
    const lesson = lessons.get(panel?.context);
    if (id === "notebook:run-all-cells" && lesson?.hasKernel) return lesson.runAll();
    const result = execute(id, args);
    if (id === "notebook:trust" && panel?.context && !lesson) result.then(() => adopt(panel));
    return result;
  };
}

/**
 * One server may have links to lessons in several languages, as on Binder. Jupyter asks for the language
 * "default" unless its settings name one: we then answer with that of the lesson in the page's address.
 * @param {any} app
 * @param {any} connector Voilà, which loads every extension too, has none
 */
function speakTheLessonsLanguage(app, connector) {
  const path = location.pathname.match(/\/(?:tree|notebooks)\/(.+\.ipynb)$/)?.[1];
  if (!path || !connector) return;
  const fetchPack = connector.fetch.bind(connector);

  const lessonsLocale = async () => {
    const { content } = await app.serviceManager.contents.get(decodeURIComponent(path));
    if (!isTrustedLesson(content)) return undefined;
    const { language } = content.metadata.icegames;
    return Object.keys((await fetchPack()).data).find((locale) => locale.split("_")[0] === language);
  };
  connector.fetch = async (/** @type {{language: string} | undefined} */ wanted) => {
    const language = wanted?.language === "default" && (await lessonsLocale().catch(() => undefined));
    return fetchPack(language ? { language } : wanted);
  };
}
