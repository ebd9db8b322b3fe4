import cytoscape from 'cytoscape';
import { colour, element } from './dom.js';

const MAX_FIT_ZOOM = 1.3;
const ZOOM_STEP = 1.4;

export interface Canvas {
  root: HTMLElement;
  /** Draws the graph. Call it once `root` is on the page. */
  draw(
    elements: cytoscape.ElementDefinition[],
    layout: cytoscape.LayoutOptions,
    style: () => cytoscape.StylesheetJson,
  ): cytoscape.Core;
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
      const text = { 'text-outline-width': 2, 'font-family': 'system-ui, sans-serif' };
      const sheet = (): cytoscape.StylesheetJson => [
        { selector: 'node', style: { ...text, color: colour('text'), 'text-outline-color': colour('page') } },
        ...style(),
      ];
      const graph = cytoscape({
        container,
        elements,
        layout,
        style: sheet(),
        autounselectify: true,
        autoungrabify: true,
        maxZoom: 4,
      });
      const zoom = (level: number): unknown =>
        graph.zoom({ level, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
      const fit = (): void => {
        graph.resize().fit(undefined, 36);
        if (graph.zoom() > MAX_FIT_ZOOM) zoom(MAX_FIT_ZOOM);
      };
      const actions = [() => zoom(graph.zoom() * ZOOM_STEP), () => zoom(graph.zoom() / ZOOM_STEP), fit];
      buttons.forEach((button, i) => button.addEventListener('click', actions[i]));
      matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => graph.style(sheet()));
      new ResizeObserver(() => container.clientWidth > 0 && fit()).observe(container);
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
