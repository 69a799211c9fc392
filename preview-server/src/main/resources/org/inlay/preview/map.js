'use strict';

const MAX_SIDE = 4096;
const MAX_LATITUDE = 85;
const MAX_TEXT_LENGTH = 300;
/** How many pixels from the place a feature may lie. An arrow key moves the map by twice its reach. */
const REACH = { mouse: 4, touch: 12, keyboard: 64 };
const HINT = 'Click the map to identify a feature, or press Enter on it for the one nearest its centre.';

const byId = (id) => document.getElementById(id);
const number = (value, digits = 0) => value.toLocaleString('en', { maximumFractionDigits: digits });
const shortened = (text) => (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text);
const showError = (error) => error.name === 'AbortError' || (byId('error').textContent = error.message);

/** Builds an element. Strings become text, never markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A table row. The members of a list or map go in a table of their own, below its name. */
function row([name, value]) {
  const members = value instanceof Object ? Object.entries(value) : null;
  const cells = members?.length
    ? [element('td', { colSpan: 2 }, name, element('table', {}, ...members.map(row)))]
    : [element('th', {}, name), element('td', {}, members ? '(empty)' : shortened(String(value ?? '')))];
  return element('tr', {}, ...cells);
}

async function fetchJson(path, parameters, signal) {
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, { signal }).catch((error) => {
    throw signal?.aborted ? error : new Error('the server does not answer');
  });
  if (response.ok) return response.json();
  const report = new DOMParser().parseFromString(await response.text(), 'text/xml');
  throw new Error(report.documentElement.textContent.trim());
}

const toMap = (longitude, latitude) => ol.proj.fromLonLat([longitude, ol.math.clamp(latitude, -MAX_LATITUDE, MAX_LATITUDE)]);
const toMapExtent = ([west, south, east, north]) => [...toMap(west, south), ...toMap(east, north)];

const css = (name) => getComputedStyle(document.body).getPropertyValue(name);
const outline = (color, width, zIndex) => new ol.style.Style({ stroke: new ol.style.Stroke({ color, width }), zIndex });
const touchedStyle = outline(css('--touched'), 1.5, 1);
const skippedStyle = outline(css('--skipped'), 1, 0);

let layers = [];
let selected;
/** The place that was last identified, and the controller of its requests. */
let identified;

const boxSource = new ol.source.Vector({ wrapX: false });
const boxLayer = () =>
  new ol.layer.Vector({
    source: boxSource,
    style: (box) => (selected.touched.has(box.getId()) ? touchedStyle : skippedStyle),
    zIndex: 1,
  });
const fileBoxes = boxLayer();
const highlight = new ol.layer.Vector({
  source: new ol.source.Vector(),
  style: { 'stroke-color': '#111', 'stroke-width': 2, 'circle-radius': 7, 'circle-stroke-color': '#111', 'circle-stroke-width': 2 },
  zIndex: 2,
});
const view = new ol.View({ enableRotation: false, showFullExtent: true });
// By default, a map that the keyboard can reach ignores the mouse until it has the focus.
const interactions = ol.interaction.defaults.defaults({ onFocusOnly: false });
const map = new ol.Map({ target: 'map', layers: [fileBoxes, highlight], view, interactions });

// The files that a view skips lie outside it, so an inset shows all of them, and the view among them.
const viewFrame = new ol.Feature();
viewFrame.setStyle(outline('#111', 2, 2));
const inset = new ol.Map({
  target: 'inset',
  controls: [],
  interactions: [],
  layers: [boxLayer(), new ol.layer.Vector({ source: new ol.source.Vector({ features: [viewFrame], wrapX: false }), zIndex: 2 })],
  view: new ol.View({ multiWorld: true, maxResolution: 1e6 }),
});

const fit = (layer, target) => target.getView().fit(toMapExtent(layer.bounds), { padding: [8, 8, 8, 8], minResolution: 0.5 });

function mapParameters(layer) {
  const [width, height] = map.getSize().map((side) => ol.math.clamp(side, 1, MAX_SIDE));
  const bbox = view.calculateExtent().join();
  return { layers: layer.name, crs: 'EPSG:3857', bbox, width, height, transparent: true, where: layer.ecql };
}

/** Draws the whole view in one request, so that its plan is the plan of the view. */
async function draw(layer) {
  // Asking twice would replace the true figures by those of a cached view.
  const asked = JSON.stringify([mapParameters(layer), layer.shown.checked]);
  if (asked === layer.asked && !layer.error) return;
  layer.request?.abort();
  Object.assign(layer, { asked, request: new AbortController(), plan: null, touched: new Set(), error: '' });
  showPlan();
  if (!layer.shown.checked) return layer.image.setSource(null);
  const imageExtent = view.calculateExtent();
  try {
    const { png, ...plan } = await fetchJson('view', mapParameters(layer), layer.request.signal);
    layer.image.setSource(new ol.source.ImageStatic({ url: `data:image/png;base64,${png}`, imageExtent }));
    Object.assign(layer, { plan, touched: new Set(plan.touched) });
  } catch (error) {
    if (error.name === 'AbortError') return;
    layer.image.setSource(null);
    layer.error = error.message.startsWith(layer.name) ? error.message : `${layer.name}: ${error.message}`;
  }
  showPlan();
}

function showPlan() {
  const { plan, shown, error } = selected;
  const share = ([read, considered]) => `${number(read)} of ${number(considered)}`;
  const size = (bytes) => (bytes < 1e6 ? `${number(bytes / 1e3, 1)} kB` : `${number(bytes / 1e6, 1)} MB`);
  const figures = {
    Files: () => share(plan.files),
    Overviews: () => (plan.overviews ? `for ${number(plan.overviews)} of the files` : 'none'),
    Pages: () => share(plan.pages),
    Rows: () => share(plan.rows),
    Bytes: () => (plan.bytes === 0 && plan.files[0] + plan.overviews > 0 ? 'none, all cached' : size(plan.bytes)),
    Time: () => `${number(plan.ms, 1)} ms`,
  };
  const absent = shown.checked && !error ? '…' : '–';
  byId('plan').replaceChildren(...Object.entries(figures).map(([name, figure]) => row([name, plan ? figure() : absent])));
  byId('error').textContent = layers.map((layer) => layer.error).filter(Boolean).join('\n');
  byId('busy').hidden = layers.every((layer) => layer.plan || layer.error || !layer.shown.checked);
  fileBoxes.setVisible(shown.checked && byId('boxes').checked);
  boxSource.changed();
}

function clearFeatures(message = HINT) {
  identified?.request.abort();
  identified = null;
  highlight.getSource().clear();
  byId('features').replaceChildren(element('p', {}, message));
}

async function identify(place, buffer) {
  clearFeatures('…');
  identified = { place, request: new AbortController() };
  const [x, y] = map.getPixelFromCoordinate(place);
  const ask = (layer) => {
    const parameters = mapParameters(layer);
    const [i, j] = [(x * parameters.width) / map.getSize()[0], (y * parameters.height) / map.getSize()[1]].map(Math.floor);
    return fetchJson('identify', { ...parameters, query_layers: layer.name, i, j, buffer }, identified.request.signal);
  };
  const features = (await Promise.all(layers.filter((layer) => layer.shown.checked && !layer.error).map(ask))).flat().reverse();
  if (features.length) {
    const describe = ({ id, values }) => [element('h2', {}, id), element('table', {}, ...values.map(row))];
    byId('features').replaceChildren(...features.flatMap(describe));
    highlight.getSource().addFeature(new ol.format.WKT().readFeature(features[0].wkt, { dataProjection: 'EPSG:4326', featureProjection: 'EPSG:3857' }));
  } else {
    byId('features').firstChild.textContent = 'There is nothing here.';
  }
  byId('features').scrollIntoView({ block: 'nearest' });
}

function select(layer) {
  selected = layer;
  layers.forEach((other) => other.button.setAttribute('aria-pressed', other === layer));
  document.querySelectorAll('.selected').forEach((label) => (label.textContent = layer.name));
  byId('ecql').value = layer.ecql;
  const boxes = Object.entries(layer.files).map(([file, bounds]) => {
    const box = new ol.Feature(ol.geom.Polygon.fromExtent(toMapExtent(bounds)));
    box.setId(file);
    return box;
  });
  boxSource.clear();
  boxSource.addFeatures(boxes);
  fit(layer, inset);
  clearFeatures();
  showPlan();
}

/** Follows a change of a layer's filter or visibility. */
function onChanged(layer) {
  clearFeatures();
  writeAddress();
  draw(layer);
}

function onMoved() {
  const extent = view.calculateExtent();
  if (identified && !ol.extent.containsCoordinate(extent, identified.place)) clearFeatures();
  viewFrame.setGeometry(ol.geom.Polygon.fromExtent(extent));
  writeAddress();
  layers.forEach(draw);
}

function addLayer(layer) {
  const { name } = layer;
  const choose = () => {
    select(layer);
    writeAddress();
  };
  layer.touched = new Set();
  layer.image = new ol.layer.Image();
  layer.shown = element('input', { type: 'checkbox', ariaLabel: `Show ${name}`, onchange: () => onChanged(layer) });
  layer.shown.style.accentColor = layer.colour;
  layer.button = element('button', { onclick: choose }, name);
  const zoom = element('button', { className: 'zoom', ariaLabel: `Zoom to ${name}`, onclick: () => fit(layer, map) }, 'zoom');
  byId('layers').prepend(element('li', {}, layer.shown, layer.button, zoom));
  map.addLayer(layer.image);
}

/** The address ends in #zoom/latitude/longitude?layer=NAME&filter.NAME=ECQL&hide=NAME, so that a view can be passed on. */
function writeAddress() {
  const [longitude, latitude] = ol.proj.toLonLat(view.getCenter());
  const state = new URLSearchParams({ layer: selected.name });
  for (const { name, ecql, shown } of layers) {
    if (ecql) state.append(`filter.${name}`, ecql);
    if (!shown.checked) state.append('hide', name);
  }
  history.replaceState(null, '', `#${view.getZoom().toFixed(2)}/${latitude.toFixed(5)}/${longitude.toFixed(5)}?${state}`);
}

function readAddress() {
  const [, place, query] = location.hash.match(/^#?([^?]*)(.*)/);
  const state = new URLSearchParams(query);
  for (const layer of layers) {
    layer.ecql = state.get(`filter.${layer.name}`) ?? '';
    layer.shown.checked = !state.getAll('hide').includes(layer.name);
  }
  select(layers.find(({ name }) => name === state.get('layer')) ?? layers.at(-1));
  const [zoom, latitude, longitude] = place.split('/').map(Number);
  if ([zoom, latitude, longitude].every(Number.isFinite)) {
    view.setZoom(ol.math.clamp(zoom, 0, view.getMaxZoom()));
    view.setCenter(toMap(ol.math.wrap(longitude, -180, 180), latitude));
  } else {
    fit(selected, map);
  }
  // OpenLayers reports no move if only a filter differs, nor always for the first view.
  onMoved();
}

function setFilter(ecql) {
  byId('ecql').value = selected.ecql = ecql;
  onChanged(selected);
}

async function start() {
  layers = await fetchJson('layers', {});
  layers.forEach(addLayer);
  readAddress();
  addEventListener('hashchange', readAddress);
  map.on('moveend', onMoved);
  map.on('singleclick', ({ coordinate, originalEvent }) => identify(coordinate, REACH[originalEvent.pointerType] ?? REACH.mouse).catch(showError));
  inset.on('change:size', () => fit(selected, inset));
  byId('map').onkeydown = ({ key, target }) => {
    if (key === 'Enter' && target === byId('map')) identify(view.getCenter(), REACH.keyboard).catch(showError);
  };
  byId('boxes').onchange = showPlan;
  byId('ecql').oninput = ({ target }) => {
    if (!target.value) setFilter('');
  };
  byId('ecql').onkeydown = ({ key }) => {
    if (key === 'Escape') setFilter('');
  };
  byId('filter').onsubmit = (event) => {
    event.preventDefault();
    setFilter(byId('ecql').value.trim());
  };
}

start().catch(showError);
