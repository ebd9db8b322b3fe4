// What each method of `Repository` answers.
import type { Repository } from '@crg/review';

type ResultOf<Name extends Exclude<keyof Repository, 'root' | 'close'>> = Awaited<ReturnType<Repository[Name]>>;

export type ReviewResult = ResultOf<'review'>;
export type DetectChangesResult = ResultOf<'detectChanges'>;
export type ImpactResult = ResultOf<'impact'>;
export type TestsResult = ResultOf<'tests'>;
export type QueryResult = ResultOf<'query'>;
export type SearchResult = ResultOf<'search'>;
export type RoutesResult = ResultOf<'routes'>;
export type HubsResult = ResultOf<'hubs'>;
export type BridgesResult = ResultOf<'bridges'>;
export type FlowsResult = ResultOf<'flows'>;
export type FlowResult = ResultOf<'flow'>;
export type AffectedFlowsResult = ResultOf<'affectedFlows'>;
export type CommunitiesResult = ResultOf<'communities'>;
export type CommunityResult = ResultOf<'community'>;
export type ArchitectureResult = ResultOf<'architecture'>;
export type KnowledgeGapsResult = ResultOf<'knowledgeGaps'>;
export type SurprisingConnectionsResult = ResultOf<'surprisingConnections'>;
export type SuggestedQuestionsResult = ResultOf<'suggestedQuestions'>;
export type DeadCodeResult = ResultOf<'deadCode'>;
export type RefactorResult = ResultOf<'refactor'>;
export type LargeFunctionsResult = ResultOf<'largeFunctions'>;
export type TraverseResult = ResultOf<'traverse'>;
export type MinimalContextResult = ResultOf<'minimalContext'>;
export type ReviewContextResult = ResultOf<'reviewContext'>;
export type BuildResult = ResultOf<'build'>;
export type UpdateResult = ResultOf<'update'>;
export type BuildOrUpdateResult = ResultOf<'buildOrUpdate'>;
export type PostprocessResult = ResultOf<'postprocess'>;
export type StatusResult = ResultOf<'status'>;
export type ExportResult = ResultOf<'export'>;
