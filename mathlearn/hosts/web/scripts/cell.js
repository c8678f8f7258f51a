// One code cell: its editor, its buttons, and what is saved of it.
import { isEdited, load, save } from "./answers.js";
import { lesson, make, say } from "./lesson.js";
import { elementsFor, interruption, note, replace } from "./outputs.js";
import { ask } from "./python.js";

export class Cell {
  constructor({ id, source, twins, later }, number, { run, runBelow }) {
    Object.assign(this, { id, original: source, twins, later, number, onRun: () => run(this) });
    this.element = document.getElementById(`cell-${id}`);
    [this.code, this.outputs] = this.element.children;
    this.stored = [...this.outputs.children];
    const button = (name, onclick) => make("button", { type: "button", onclick }, say(name));
    this.resetButton = button("reset", () => this.reset());
    this.notice = note("");
    const buttons = [button("run", this.onRun), button("run_below", () => runBelow(this))];
    this.code.after(make("div", { className: "tools" }, ...buttons, this.resetButton), this.notice);
    this.shown = source;
    this.refresh();
  }

  // The front page runs the course's own code, whatever was saved in the lesson.
  get answer() {
    return lesson.name ? load(lesson.name, this.id) : null;
  }

  get source() {
    return isEdited(this.answer) ? this.answer.source : this.original;
  }

  // What runs by itself. Half-typed code, and a loop that had to be stopped, never do.
  get lastFinished() {
    return (isEdited(this.answer) && this.answer.ran) || this.original;
  }

  refresh() {
    const { answer, source } = this;
    if (this.shown !== source) {
      this.shown = source;
      if (this.editor) this.editor.setText(source);
      else this.code.firstChild.textContent = source;
    }
    const edited = isEdited(answer);
    this.resetButton.hidden = !edited && !answer?.discarded;
    this.resetButton.textContent = say(edited ? "reset" : "undo_reset");
    const changed = edited && ![this.original, ...this.twins].includes(answer.original);
    this.notice.textContent = this.notSaved ? say("not_saved") : changed ? say("changed") : "";
  }

  keep(changes) {
    const original = isEdited(this.answer) ? this.answer.original : this.original;
    this.notSaved = !save(lesson.name, this.id, { original, ...changes });
    this.refresh();
  }

  reset() {
    const { original, answer } = this;
    if (!isEdited(answer)) return this.keep({ source: answer.discarded, discarded: null });
    this.keep({ source: original, original, discarded: answer.source, ran: null, passed: false });
    this.onRun();
  }

  async addEditor() {
    const { edit } = await import("./editor.js");
    this.editor ??= edit(this.code, this.shown, {
      label: say("editor", { number: this.number }),
      onRun: this.onRun,
      onChange: (source) => source !== this.shown && this.keep({ source: (this.shown = source) }),
    });
  }

  async run(source) {
    const reply = await ask(["run", this.number, source], { remember: true });
    if (reply.failed) return reply;
    const interrupted = interruption(reply);
    if (reply.missing && !reply.error && source === this.original) {
      const told = this.missing(reply);
      if (this.stored.length) told.append(" ", say("stored"));
      replace(this.outputs, [told, ...this.stored]);
    } else {
      const notes = [interrupted, reply.missing && this.missing(reply)].filter(Boolean);
      replace(this.outputs, [...elementsFor(reply.outputs), ...notes]);
    }
    if (source !== this.original && isEdited(this.answer))
      this.keep({ ran: interrupted ? null : source, passed: Boolean(reply.passed) });
    this.element.dataset.ran = "";
    return reply;
  }

  missing({ missing }) {
    return note(say("missing", { library: missing }));
  }
}
