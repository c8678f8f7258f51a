// Runs after MathJax's own files, at export. It gives formulas.py two functions.
const { mathjax } = MathJax._.mathjax;
const page = MathJax._.adaptors.liteAdaptor.liteAdaptor();
MathJax._.handlers.html_ts.RegisterHTMLHandler(page);

const tex = new MathJax._.input.tex_ts.TeX({
  packages: MathJax._.input.tex.AllPackages.AllPackages.filter(
    (name) => !["bussproofs", "noerrors", "noundefined"].includes(name),
  ),
  formatError(_, error) {
    throw new Error(error.message);
  },
});
const svg = new MathJax._.output.svg_ts.SVG({
  fontCache: "global",
  font: new MathJax._.output.svg.fonts.tex_ts.TeXFont(),
});
const sheet = mathjax.document("", { InputJax: tex, OutputJax: svg });
const toMathML = new MathJax._.core.MmlTree.SerializedMmlVisitor.SerializedMmlVisitor();

function typeset(source, display) {
  tex.reset(); // or a second use of an equation's number is an error
  try {
    const picture = page.innerHTML(sheet.convert(source, { display }));
    return JSON.stringify({ picture, mathml: toMathML.visitTree(tex.parseOptions.root) });
  } catch (error) {
    return JSON.stringify({ error: error.message });
  }
}

function glyphs() {
  return page.outerHTML(svg.fontCache.getCache());
}
