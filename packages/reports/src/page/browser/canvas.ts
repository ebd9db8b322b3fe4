import cytoscape from 'cytoscape';
import { colour, element } from './dom.js';
import { FONT_SIZE, keepLabelsApart } from './labels.js';

const MAX_FIT_ZOOM = 1.3;
const ZOOM_STEP = 1.4;
/** How near the canvas's edge a chosen node may lie, in pixels. */
const MARGIN = 30;

export interface Canvas {
  root: HTMLElement;
  /** Draws the graph. Call it once `root` is on the page. */
  draw(
    elements: cytoscape.ElementDefinition[],
    layout: cytoscape.LayoutOptions,
    style: () => cytoscape.StylesheetJson,
  ): cytoscape.Core;
}

/** A length that stays the same at any zoom. */
export const onScreen =
  (pixels: number) =>
  (item: { cy(): cytoscape.Core }): number =>
    pixels / item.cy().zoom();

/** Marks what is chosen, and brings its node onto the canvas. */
export function markChosen(
  graph: cytoscape.Core,
  node: cytoscape.NodeSingular,
  related: cytoscape.CollectionArgument,
): void {
  graph.elements('.chosen, .related').removeClass('chosen related');
  node.addClass('chosen');
  related.addClass('related');
  const { x, y } = node.renderedPosition();
  if (Math.min(x, y, graph.width() - x, graph.height() - y) < MARGIN) graph.center(node);
  graph.emit('relabel');
}

/** A graph with zoom buttons, which follows the colour scheme and the window's size. */
export function canvas(description: string, legend: HTMLElement): Canvas {
  const container = element('div.graph', { role: 'img', 'aria-label': description });
  const buttons = Object.entries({ '+': 'Zoom in', '−': 'Zoom out', Fit: 'Fit the graph' }).map(([text, label]) =>
    element('button', { 'aria-label': label }, text),
  );
  const root = element('div.canvas', {}, container, element('div.zoom', {}, ...buttons), legend);
  return {
    root,
    draw(elements, layout, style) {
      const sheet = (): cytoscape.StylesheetJson => [
        {
          selector: '.labelled, .pointed',
          style: {
            label: 'data(label)',
            color: colour('text'),
            'font-family': 'system-ui, sans-serif',
            'font-size': onScreen(FONT_SIZE),
            'text-outline-color': colour('page'),
            'text-outline-width': onScreen(2),
            'text-valign': 'bottom',
            'text-margin-y': onScreen(2),
            'z-index': 2,
          },
        },
        ...style(),
      ];
      const graph = cytoscape({
        container,
        elements,
        layout,
        style: sheet(),
        autounselectify: true,
        autoungrabify: true,
        maxZoom: 8,
      });
      const zoom = (level: number): unknown =>
        graph.zoom({ level, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
      const zoomIn = (): void => {
        zoom(graph.zoom() * ZOOM_STEP);
        if (graph.nodes('.chosen').nonempty()) graph.center(graph.nodes('.chosen'));
      };
      const fit = (): void => {
        graph.resize().fit(undefined, 36);
        if (graph.zoom() > MAX_FIT_ZOOM) zoom(MAX_FIT_ZOOM);
      };
      const actions = [zoomIn, () => zoom(graph.zoom() / ZOOM_STEP), fit];
      buttons.forEach((button, i) => button.addEventListener('click', actions[i]));
      matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => graph.style(sheet()));
      new ResizeObserver(() => container.clientWidth > 0 && fit()).observe(container);
      graph.on('mouseover mouseout', 'node', ({ target, type }) => target.toggleClass('pointed', type === 'mouseover'));
      keepLabelsApart(graph);
      return graph;
    },
  };
}

export const legendOf = (entries: Record<string, string>): HTMLElement =>
  element(
    'div.legend',
    {},
    ...Object.entries(entries).map(([key, text]) => element('span', {}, element(`i.${key}`), text)),
  );
