// A word among its first neighbors. Each label has its own row on the left or on the right, so that none overlap.
import { renderResource } from '../../components/panels.js';
import { fetchEntriesOfWords } from '../../core/api.js';
import { html, nothing, svg } from '../../core/lit.js';
import { useResource } from '../../core/resources.js';
import { createUrl } from '../../core/router.js';

const NODE_COUNT = 14;
/** Two nodes are joined if each is among this many first neighbors of the other. */
const NEIGHBOR_COUNT = 15;
const MUTUAL_LINK_WEIGHT = 5;
const MAX_LINE_LENGTH = 14;
const MAX_LINE_WIDTH = 105;
const LINE_HEIGHT = 16;
const WIDTH = 400;
const ROW_HEIGHT = 42;
const RADIUS_X = 80;

async function fetchNodes({ pos, neighbors }, signal) {
  const nodes = neighbors.slice(0, NODE_COUNT);
  const results = await fetchEntriesOfWords(nodes.map(({ lemma }) => lemma), { pos, limit: NEIGHBOR_COUNT }, signal);
  return nodes.map((node, rank) => {
    const ownNeighbors = results[rank].entries.find(({ lemma }) => lemma === node.lemma)?.neighbors ?? [];
    return { ...node, rank, neighborLemmas: new Set(ownNeighbors.map(({ lemma }) => lemma)) };
  });
}

const computeSimilarity = (first, second) => first.neighborLemmas.intersection(second.neighborLemmas).size
  + MUTUAL_LINK_WEIGHT * (first.neighborLemmas.has(second.lemma) + second.neighborLemmas.has(first.lemma));

/** Orders nodes greedily by similarity to their predecessor, so that each sense forms an arc. */
function orderBySimilarity([firstNode, ...remainingNodes]) {
  const order = [firstNode];
  while (remainingNodes.length) {
    remainingNodes.sort((first, second) => computeSimilarity(order.at(-1), second) - computeSimilarity(order.at(-1), first));
    order.push(remainingNodes.shift());
  }
  return order;
}

/** Positions the nodes clockwise on an ellipse: down the right side, then up the left. */
function positionNodes(nodes, rowCount) {
  return orderBySimilarity(nodes).map((node, index) => {
    const side = index < rowCount ? 1 : -1;
    const row = side * (index % rowCount - (rowCount - 1) / 2);
    return { ...node, side, x: side * RADIUS_X * Math.sqrt(1 - (2 * row / rowCount) ** 2), y: row * ROW_HEIGHT };
  });
}

/** A long term takes two lines, and a line that is still too long is condensed. */
function renderLabel(text, { side, x, y }) {
  const words = text.split(' ');
  const middle = Math.ceil(words.length / 2);
  const lines = text.length > MAX_LINE_LENGTH && words.length > 1 ? [`${words.slice(0, middle).join(' ')} `, words.slice(middle).join(' ')] : [text];
  return svg`<text text-anchor=${side > 0 ? 'start' : 'end'}>${lines.map((line, index) => svg`<tspan x=${x + 12 * side}
    y=${y + 5 + LINE_HEIGHT * (index - (lines.length - 1) / 2)} lengthAdjust="spacingAndGlyphs"
    textLength=${line.length > MAX_LINE_LENGTH ? MAX_LINE_WIDTH : nothing}>${line}</tspan>`)}</text>`;
}

function renderNodes(unpositionedNodes, entry, getText) {
  const rowCount = Math.ceil(unpositionedNodes.length / 2);
  const nodes = positionNodes(unpositionedNodes, rowCount);
  const height = rowCount * ROW_HEIGHT;
  const renderEdges = first => nodes
    .filter(second => first.rank < second.rank && first.neighborLemmas.has(second.lemma) && second.neighborLemmas.has(first.lemma))
    .map(second => svg`<path d="M${first.x} ${first.y}Q${(first.x + second.x) / 3.5} ${(first.y + second.y) / 3.5} ${second.x} ${second.y}"/>`);
  return html`
    <figure class="graph">
      <svg viewBox="${-WIDTH / 2} ${-height / 2} ${WIDTH} ${height}" role="group" aria-label="The words most similar to ${entry.lemma}">
        ${nodes.map(renderEdges)}
        ${nodes.map(({ lemma, relation, rank, side, x, y }) => svg`
          <a href=${createUrl({ word: lemma, pos: entry.pos })} class=${relation.toLowerCase()}>
            <circle cx=${x} cy=${y} r=${7 - 4 * rank / nodes.length}/>
            ${renderLabel(getText(lemma), { side, x, y })}
          </a>`)}
      </svg>
      <figcaption>A curve joins two words that list each other. A larger dot is closer to “${getText(entry.lemma)}”, and a filled one is a synonym.</figcaption>
    </figure>`;
}

export function renderGraph(entry, getText) {
  const resource = useResource(`graph ${entry.lemma}|${entry.pos}`, signal => fetchNodes(entry, signal), { version: entry.version });
  return renderResource(resource, nodes => renderNodes(nodes, entry, getText));
}
