// CodeMirror. It is fetched after the page's first figure works.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function edit(place, text, { label, onRun, onChange }) {
  // Tab indents once the reader has clicked or typed here. Until then it goes on through the page.
  let writing = false;
  const keys = [
    { key: "Shift-Enter", run: () => (onRun(), true) },
    { key: "Mod-Enter", run: () => (onRun(), true) },
    { key: "Tab", run: (view) => writing && indentMore(view), shift: (view) => writing && indentLess(view) },
    { key: "Escape", run: () => (writing = false) },
  ];
  const view = new EditorView({
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventObservers({ blur: () => (writing = false) }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        writing ||= view.hasFocus && (docChanged || selectionSet);
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
  place.replaceChildren(view.dom);
  const setText = (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  return { setText, focus: () => view.focus() };
}
