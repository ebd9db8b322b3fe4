import type cytoscape from 'cytoscape';

export const FONT_SIZE = 12;
/** About the width of a letter, in pixels. */
const LETTER = 6.6;
const GAP = 4;
const LABEL_LENGTH = 28;
/** Below this zoom, a test is labelled only if it is chosen: tests would crowd out the code. */
const TESTS_FROM_ZOOM = 1;
const BY_WORTH = ['.chosen', '.related.changed, .related.impacted', '.changed', '.impacted', '.related', 'node'];

export const shortLabel = (label: string): string =>
  label.length > LABEL_LENGTH ? `${label.slice(0, LABEL_LENGTH - 1)}…` : label;

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** The room that a node takes with its label below it. */
function boxesOf(node: cytoscape.NodeSingular): [shape: Box, label: Box] {
  const { x, y } = node.renderedPosition();
  const [radius, half] = [node.renderedHeight() / 2, (node.data('label').length * LETTER) / 2 + GAP];
  return [
    { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius },
    { left: x - half, right: x + half, top: y + radius, bottom: y + radius + FONT_SIZE + GAP },
  ];
}

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Labels the chosen node, then the code related to it, the other code and the tests, wherever there is room. */
function relabel(graph: cytoscape.Core): void {
  const named = graph.nodes('[label][!isQuiet]');
  const ranked = BY_WORTH.flatMap((some) => named.nodes(some).toArray());
  const taken: Box[] = [];
  const fits = (box: Box): boolean =>
    box.left >= 0 &&
    box.right <= graph.width() &&
    box.top >= 0 &&
    box.bottom <= graph.height() &&
    !taken.some((other) => overlap(box, other));
  graph.batch(() => {
    for (const node of new Set(ranked)) {
      const boxes = boxesOf(node);
      const isWanted = !node.hasClass('test') || graph.zoom() >= TESTS_FROM_ZOOM;
      const isLabelled = node.hasClass('chosen') || (isWanted && boxes.every(fits));
      node.toggleClass('labelled', isLabelled);
      if (isLabelled) taken.push(...boxes);
    }
  });
  // Lengths on the screen depend on the zoom.
  graph.style().update();
}

export function keepLabelsApart(graph: cytoscape.Core): void {
  let frame = 0;
  graph.on('viewport resize relabel', () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => relabel(graph));
  });
}
