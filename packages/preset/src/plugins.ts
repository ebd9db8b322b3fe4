import communities from '@crg/analysis-communities';
import flows from '@crg/analysis-flows';
import securityKeywords from '@crg/analysis-security-keywords';
import testReach from '@crg/analysis-test-reach';
import type { Plugin } from '@crg/core';
import defectLikelihood from '@crg/defect-likelihood';
import openAiEmbeddings from '@crg/embeddings-openai';
import engineGraph from '@crg/engine-graph';
import engineSql from '@crg/engine-sql';
import dependencies from '@crg/framework-dependencies';
import dotnetFrameworks from '@crg/framework-dotnet';
import goFrameworks from '@crg/framework-go';
import javascriptFrameworks from '@crg/framework-javascript';
import protobuf from '@crg/framework-protobuf';
import jvmFrameworks from '@crg/framework-jvm';
import phpFrameworks from '@crg/framework-php';
import pythonFrameworks from '@crg/framework-python';
import rubyFrameworks from '@crg/framework-ruby';
import bash from '@crg/lang-bash';
import c from '@crg/lang-c';
import csharp from '@crg/lang-csharp';
import dart from '@crg/lang-dart';
import elixir from '@crg/lang-elixir';
import go from '@crg/lang-go';
import java from '@crg/lang-java';
import kotlin from '@crg/lang-kotlin';
import lua from '@crg/lang-lua';
import php from '@crg/lang-php';
import python from '@crg/lang-python';
import r from '@crg/lang-r';
import ruby from '@crg/lang-ruby';
import rust from '@crg/lang-rust';
import scala from '@crg/lang-scala';
import solidity from '@crg/lang-solidity';
import terraform from '@crg/lang-terraform';
import typescript from '@crg/lang-typescript';
import zig from '@crg/lang-zig';
import callerCount from '@crg/risk-caller-count';
import changeFrequency from '@crg/risk-change-frequency';
import communityCrossing from '@crg/risk-community-crossing';
import flowParticipation from '@crg/risk-flow-participation';
import securitySensitivity from '@crg/risk-security-sensitivity';
import testCoverage from '@crg/risk-test-coverage';
import runners from '@crg/runners';
import sqlite from '@crg/store-sqlite';

/** The one list of built-in plugins. Results list risk factors in this order. */
export const builtInPlugins: readonly Plugin[] = [
  sqlite,
  engineSql,
  engineGraph,
  communities,
  flows,
  testReach,
  securityKeywords,
  flowParticipation,
  communityCrossing,
  testCoverage,
  securitySensitivity,
  callerCount,
  changeFrequency,
  defectLikelihood,
  typescript,
  python,
  go,
  java,
  rust,
  c,
  csharp,
  kotlin,
  php,
  ruby,
  bash,
  dart,
  elixir,
  lua,
  r,
  scala,
  solidity,
  terraform,
  zig,
  dependencies,
  dotnetFrameworks,
  goFrameworks,
  javascriptFrameworks,
  jvmFrameworks,
  phpFrameworks,
  pythonFrameworks,
  rubyFrameworks,
  protobuf,
  runners,
  openAiEmbeddings,
];
