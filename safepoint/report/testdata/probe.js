// Uses the page as a reader would, and writes down what it finds.
const problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("securitypolicyviolation", (event) => problems.push(event.blockedURI));
window.alert = () => problems.push("alert");

addEventListener("load", async () => {
  const settle = () => new Promise((done) => setTimeout(done, 50));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const hasColour = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, i) => i % 4 === 0 && data[i + 3] > 200 && Math.abs(red - data[i + 2]) > 80);
  };
  await settle();
  const [first, second] = all(".log");
  const plot = first.querySelector(".u-over"), box = plot.getBoundingClientRect();
  const mouse = (type, part) => {
    plot.dispatchEvent(new MouseEvent(type, { bubbles: true, clientX: box.left + part * box.width, clientY: box.top + 20, movementX: 1 }));
    return settle();
  };
  const readAtRightEdge = async () => {
    await mouse("mousemove", 0.995);
    return first.querySelector(".readout").textContent;
  };
  const drawn = all("canvas").filter(hasColour).length;
  const pointing = await readAtRightEdge();
  for (const [type, part] of [["mousemove", 0.1], ["mousedown", 0.1], ["mousemove", 0.5], ["mouseup", 0.5]]) await mouse(type, part);
  const zoomed = await readAtRightEdge();
  await mouse("dblclick", 0.5);
  const zoomedOut = await readAtRightEdge();

  const findings = document.createElement("pre");
  findings.id = "findings";
  findings.textContent = [
    ["problems:", ...problems].join(" "),
    `requests: ${performance.getEntriesByType("resource").length}`,
    `elements from names: ${all("img").length}`,
    `drawn charts: ${drawn} of ${all("canvas").length}`,
    `wider than the window: ${document.documentElement.scrollWidth > innerWidth}`,
    `side by side: ${first.offsetTop === second.offsetTop}`,
    `summary: ${[...all("tr")[1].cells].map((cell) => cell.textContent).join("|")}`,
    `pointing: ${pointing}`,
    `zoomed: ${Math.abs(parseFloat(zoomed) - 50) < 3}`,
    `zoomed out: ${zoomedOut === pointing}`,
  ].join("\n");
  document.body.append(findings);
});
