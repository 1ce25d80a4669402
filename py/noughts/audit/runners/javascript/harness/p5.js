// As much of p5.js as a sketch's game needs. Nothing is drawn.

const P5_DRAWING = `background clear fill noFill stroke noStroke strokeWeight strokeCap strokeJoin
  line point ellipse ellipseMode circle arc rect rectMode square triangle quad beginShape vertex
  endShape bezier text textSize textAlign textFont textStyle textWrap image imageMode tint colorMode
  angleMode push pop translate rotate scale smooth noSmooth cursor noCursor frameRate pixelDensity
  print describe curve curveVertex
  blendMode erase noErase noTint textLeading removeElements`.split(/\s+/);
const P5_THINGS = `color lerpColor loadImage loadFont loadSound createGraphics drawingContext
  CENTER CORNER CORNERS LEFT RIGHT TOP BOTTOM BASELINE BOLD NORMAL ITALIC ROUND SQUARE PROJECT HAND
  ARROW CLOSE OPEN PIE BLEND P2D WORD CHAR CHORD MITER BEVEL
  BOLDITALIC TEXT soundFormats RGB HSB DEGREES RADIUS`.split(/\s+/);
const P5_ELEMENTS = { P: "p", Div: "div", Span: "span", Button: "button", Select: "select", Img: "img", Input: "input" };
const P5_CONTROLS = ["createCanvas", "resizeCanvas", "createElement", "select", "loop", "noLoop", "redraw"];
const P5_MOUSE = { mousedown: "mousePressed", mouseup: "mouseReleased", click: "mouseClicked" };

const extreme = (pick) => (...values) => pick(...values.flat());

/** For calling one of its functions, with no page. */
function stillP5() {
  const makers = Object.keys(P5_ELEMENTS).map((kind) => `create${kind}`);
  return {
    ...eachNamed(P5_DRAWING, () => () => {}),
    ...eachNamed([...P5_THINGS, ...P5_CONTROLS, ...makers], standIn),
    ...eachNamed("abs floor ceil round sqrt pow sin cos PI".split(" "), (name) => Math[name]),
    ...{ width: 300, height: 300, windowWidth: 1000, windowHeight: 800, mouseX: 0, mouseY: 0 },
    ...{ TWO_PI: 2 * Math.PI, HALF_PI: Math.PI / 2, mouseIsPressed: false, frameCount: 0 },
    ...{ int: Math.trunc, str: String, max: extreme(Math.max), min: extreme(Math.min) },
    shuffle(things, inPlace) {
      const left = inPlace ? things.splice(0) : [...things];
      const mixed = inPlace ? things : [];
      while (left.length) mixed.push(...left.splice(draw(left.length), 1));
      return mixed;
    },
    millis: () => pretendTime,
    textWidth: () => 0,
    createVector: (x = 0, y = 0, z = 0) => ({ x, y, z }),
    dist: (x, y, toX, toY) => Math.hypot(toX - x, toY - y),
    constrain: (value, low, high) => Math.min(Math.max(value, low), high),
    map: (value, a, b, low, high) => low + ((value - a) * (high - low)) / (b - a),
    lerp: (low, high, share) => low + share * (high - low),
    random(low = 1, high) {
      if (Array.isArray(low)) return low[Math.floor(scaled(1, low.length))];
      return high === undefined ? fraction() * low : low + fraction() * (high - low);
    },
  };
}

/** Sets p5's globals, which change as it runs. Gives the function that starts the sketch. */
function liveP5() {
  let [canvas, isLooping] = [null, true];
  const call = (name, event) => typeof your[name] === "function" && your[name](event);
  const redraw = () => void (globalThis.frameCount++, call("draw"));
  const create = (tag, html = "") =>
    p5Element(Object.assign(liveDocument.body.appendChild(new PageNode(tag)), { innerHTML: html }));
  function createCanvas(width, height) {
    canvas ??= create("canvas");
    for (const each of [canvas.elt, canvas, globalThis]) Object.assign(each, { width, height });
    return canvas;
  }
  const all = {
    ...stillP5(),
    ...{ createCanvas, resizeCanvas: createCanvas, createElement: create, redraw },
    select: (selector) => p5Element(liveDocument.querySelector(selector)),
    loop: () => void (isLooping = true),
    noLoop: () => void (isLooping = false),
  };
  for (const [kind, tag] of Object.entries(P5_ELEMENTS)) all[`create${kind}`] = create.bind(null, tag);
  Object.assign(globalThis, all, { mouseButton: all.LEFT });
  for (const [type, name] of Object.entries(P5_MOUSE)) {
    liveDocument.addEventListener(type, (event) => {
      if (event.target !== canvas?.elt) return;
      const mouseIsPressed = type === "mousedown";
      Object.assign(globalThis, { mouseX: event.x, mouseY: event.y, mouseIsPressed });
      call(name, event);
      if (mouseIsPressed && isLooping) redraw();
    });
  }
  return () => {
    ["preload", "setup"].forEach(call);
    later(redraw);
    repeating(() => isLooping && redraw(), FRAME_MS);
  };
}

function p5Element(elt) {
  if (!elt) return null;
  const chained = (work) => (...values) => (work(...values), made);
  const on = (type) => chained((work) => elt.addEventListener(type, work.bind(made)));
  const field = (name) => (value) => (value === undefined ? elt[name] : ((elt[name] = value), made));
  const looks = "position size style parent child center attribute addClass removeClass class id";
  const made = {
    ...eachNamed(`${looks} show hide mouseOver mouseOut`.split(" "), () => () => made),
    ...{ mousePressed: on("mousedown"), mouseClicked: on("click"), changed: on("change") },
    ...{ elt, html: field("innerHTML"), value: field("value"), selected: field("value") },
    option: chained((text) => elt.append(fragmentOf(`<option>${text}`))),
    remove: () => elt.remove(),
  };
  return made;
}
