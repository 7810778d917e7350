// The maintenance view. The URL parameter `section` selects one of its parts.
import { renderTabs } from '../components/panels.js';
import { html } from '../core/lit.js';
import { renderDecisions } from './maintain/decisions.js';
import { renderDefinitions } from './maintain/definitions.js';
import { renderRebuild } from './maintain/rebuild.js';
import { renderSearchEngines } from './maintain/search-engines.js';
import { renderWithdrawal } from './maintain/withdrawal.js';

const SECTIONS = {
  decisions: { title: 'Decisions', render: renderDecisions },
  definitions: { title: 'Definitions', render: renderDefinitions },
  search: { title: 'Search engines', render: renderSearchEngines },
  withdraw: { title: 'Withdrawal', render: renderWithdrawal },
  rebuild: { title: 'Rebuild', render: renderRebuild },
};

export default function renderMaintainView(params) {
  const current = Object.hasOwn(SECTIONS, params.section) ? params.section : 'decisions';
  const tabs = Object.entries(SECTIONS).map(([section, { title }]) => ({ params: { view: 'maintain', section }, content: title, isCurrent: section === current }));
  return html`<h1>Maintain</h1>${renderTabs('Maintenance', tabs)}${SECTIONS[current].render(params)}`;
}
