import type { CallOptions, Repository } from '@crg/review';
import { type OpenOptions, openRepository } from './open.js';

export { CrgError, type EdgeRecord, type NodeRecord, type Plugin, PLUGIN_API_VERSION } from '@crg/core';
export { CHANNELS, HTTP_METHODS, pathOfRoute, UNKNOWN } from '@crg/core';
export type {
  Channel,
  FileReader,
  Framework,
  LockedPackage,
  LockfileReader,
  PackageOffer,
  Value,
  Wires,
} from '@crg/core';
export { prefixOf, type RouteFilter } from '@crg/core';
export type { DefectModel, Edit, History, Likelihood, PastCommit, Prediction } from '@crg/core';
export { COMMUNITIES, FLOWS, SECURITY_KEYWORDS, TEST_REACH } from '@crg/core';
export type {
  Analysis,
  AnalysisContext,
  AnalysisToken,
  Assessment,
  Communities,
  Community,
  Embedder,
  EmbeddingProvider,
  Flow,
  Flows,
  Graph,
  GraphEdge,
  GraphNode,
  Launch,
  NodeKind,
  NodeTexts,
  OpenRequests,
  RepositoryFiles,
  RiskContext,
  RiskFactor,
  SecurityKeywords,
  Store,
  StoreProvider,
  ReachingTest,
  ReachOptions,
  TestReach,
  TestRunner,
  TraversalEngine,
} from '@crg/core';
export type {
  AffectedRoute,
  ApiChange,
  BreakingChange,
  CallOptions,
  ChangedDependency,
  FactorScore,
  Gate,
  ImpactedNode,
  Packet,
  Repository,
  RiskLevel,
  ScoredSymbol,
  Unknown,
  VerdictName,
} from '@crg/review';
export { type OpenOptions, openRepository } from './open.js';
export type * from './results.js';

type Method = Exclude<keyof Repository, 'root' | 'close'>;

/** A question's options, and where to ask it. `repoPath` defaults to the current folder. */
export type OneCallOptions<Name extends Method> = Parameters<Repository[Name]>[0] &
  OpenOptions &
  CallOptions & { repoPath?: string };

function oneCall<Name extends Method>(name: Name): (options?: OneCallOptions<Name>) => ReturnType<Repository[Name]> {
  async function ask(given: OpenOptions & CallOptions & { repoPath?: string } = {}): Promise<unknown> {
    const { repoPath, plugins, dataDir, onNotice, signal, onProgress, ...options } = given;
    const repository = await openRepository(repoPath, { plugins, dataDir, onNotice });
    try {
      return await (repository[name] as (options: object, call: CallOptions) => Promise<unknown>)(options, {
        signal,
        onProgress,
      });
    } finally {
      await repository.close();
    }
  }
  return ask as (options?: OneCallOptions<Name>) => ReturnType<Repository[Name]>;
}

export const getImpactRadius = oneCall('impact');
export const detectChanges = oneCall('detectChanges');
export const estimateFileTokens = oneCall('estimateFileTokens');
export const reviewPr = oneCall('review');
export const getHubNodes = oneCall('hubs');
