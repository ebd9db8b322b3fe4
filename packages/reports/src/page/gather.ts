import type { Landscape, Material } from '../material.js';
import { pathAndName } from '../packet/located.js';
import {
  apiLine,
  dependencyLine,
  fileIn,
  forecastLine,
  notableTitle,
  placeOf,
  radiusLine,
  sitesOf,
  unknownLine,
} from '../phrases.js';
import { pageCommunities } from './communities.js';
import { PageGraph } from './nodes.js';
import type { PageData } from './page-data.js';
import { excerpts } from './source-rows.js';

const ID_LENGTH = 10;

function revisionsOf({ head: { id, isDirty } }: Landscape, base: string): string {
  const commit = id?.slice(0, ID_LENGTH);
  const head = !commit ? 'the working tree' : isDirty ? `${commit} with uncommitted changes` : commit;
  return `Head ${head}, against ${base.slice(0, ID_LENGTH)}`;
}

function listsOf({ assessment, notable, routes, dependencies, elsewhere = [] }: Material): PageData['lists'] {
  const { unknowns, change } = assessment;
  return Object.entries({
    Warnings: assessment.warnings,
    'API changes': assessment.apiChanges.map(apiLine),
    Unknown: unknowns.map(unknownLine),
    'May be broken': sitesOf(assessment.doubtful).map((site) => `${fileIn(site)}:${site.line} ${site.reason}`),
    Note: notable.map((one) => `${notableTitle(one)}: ${one.subjects.join(', ')}`),
    'Changed dependencies': dependencies.map(dependencyLine),
    'Affected routes': routes.map(({ name }) => name),
    'In other repositories': elsewhere.map((node) => `${node.name} ${placeOf(node)}`),
    'Not analysed': change.unanalysed
      .map(({ file_path: path }) => path)
      .filter((path) => !unknowns.some(({ file_path }) => file_path === path)),
  }).flatMap(([title, items]) => (items.length > 0 ? [{ title, items }] : []));
}

export async function gatherPage(material: Material): Promise<PageData> {
  const { assessment, radius, testFiles, withoutCommand } = material;
  const landscape = await material.landscape();
  const graph = new PageGraph(material, landscape, excerpts(landscape));
  const { forecast } = assessment;
  return {
    repository: landscape.name,
    revisions: revisionsOf(landscape, assessment.change.revisions.base),
    subject: landscape.head.isDirty ? undefined : landscape.head.subject,
    summary: assessment.summary,
    level: assessment.verdict,
    outlook: `${radiusLine(radius.nodes.length)}. ${forecast.defect_likelihood ? forecastLine(forecast) : ''}`,
    ...graph.data(),
    broken: assessment.breaks.map(({ qualified_name: name, reason, sites }) => ({
      what: {
        label: name.includes('::') ? pathAndName(name)[1] : name,
        place: pathAndName(name)[0],
        node: graph.positionOf(name),
      },
      reason,
      sites: sites.map((site) => ({
        place: `${fileIn(site)}:${site.line}`,
        reason: site.reason,
        code: material.quote(site.file_path, site.line, site.repository),
      })),
    })),
    lists: listsOf(material),
    tests: {
      commands: material.exactCommands(),
      files: testFiles,
      withoutCommand,
      gaps: material.gaps.map((gap) => graph.mention(gap)),
    },
    ...pageCommunities(landscape, material),
  };
}
