// A file button that weighs the file first. Jupyter drops its connection on a message over
// 10 MB, and only the browser can stop one from being sent.
export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.setAttribute("aria-label", "upload a file");
    input.style.color = "inherit";
    input.onclick = () => (input.value = ""); // so that the same file, mended, can be sent again
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      const fits = file.size <= model.get("most_bytes");
      model.send({ name: file.name, fits }, undefined, fits ? [await file.arrayBuffer()] : []);
    };
    el.append(input);
  },
};
