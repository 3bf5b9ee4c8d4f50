import { z } from 'zod';
import type { StoreView } from '../core/job-store.ts';
import { loadSource, type SourceId } from '../core/source.ts';
import { exportGame } from '../formats/export.ts';
import { type ExportFormat, exportOptions } from '../formats/options.ts';
import type { Hints } from '../problem.ts';
import type { CorrelatedReply, NashReply, PureReply } from '../queries/equilibria.ts';
import {
  answerQuery,
  commonParams,
  type provenance,
  type QueryName,
  queries,
  readsOnlyPlayed,
} from '../queries/index.ts';
import type { Query } from '../queries/query.ts';
import { type DesignSources, inOneDesign, type Source, serves } from '../queries/source.ts';
import { parse } from '../schemas/common.ts';
import { throwWithHint } from './hints.ts';

/** A program has no use for small pages, so by default it gets the largest. */
const LIMIT = 100_000;

/** Where a reply's numbers come from, and how sure they are. */
export type Provenance = z.output<typeof provenance>;

type Definitions = typeof queries;

type Values<Shape> = { [Field in keyof Shape]?: z.output<Shape[Field]> };

export type QueryInput<Name extends QueryName> = Values<typeof commonParams> &
  Values<Omit<Definitions[Name]['params'], 'format'>> &
  Values<Required<Definitions[Name]>['body']>;

export type QueryReply<Name extends QueryName> = Awaited<ReturnType<Definitions[Name]['run']>> & Provenance;

interface EquilibriaBy {
  pure: PureReply;
  nash: NashReply;
  correlated: CorrelatedReply;
  'coarse-correlated': CorrelatedReply;
}

/** Every query of the HTTP API, with the same parameters and replies. */
export type Queries = {
  [Name in Exclude<QueryName, 'equilibria'>]: (input?: QueryInput<Name>) => Promise<QueryReply<Name>>;
} & {
  equilibria<Concept extends keyof EquilibriaBy = 'pure'>(
    input?: Omit<QueryInput<'equilibria'>, 'concept'> & { concept?: Concept },
  ): Promise<EquilibriaBy[Concept] & Provenance>;
  /** The estimates as the text of a file, in pieces that `fs.promises.writeFile` takes. */
  export(format: ExportFormat, options?: { design?: string }): Iterable<string>;
};

export function parseQuery(name: QueryName, input: object): Parameters<typeof answerQuery>[2] {
  const { params, body }: Query = queries[name];
  return parse(z.strictObject({ ...commonParams, ...params, ...body }), input, name);
}

/** The queries on a stored game or job. They hold on to `holder`, which keeps it stored. */
export function queriesOn(holder: { store: StoreView; hints?: Hints }, id: SourceId): Queries {
  let kept: Source | DesignSources | undefined;
  function table(playedOnly = false): Source | DesignSources {
    try {
      if (!kept || !serves(kept, playedOnly)) kept = loadSource(holder.store, id, playedOnly);
    } catch (error) {
      throwWithHint(error, holder.hints);
    }
    // The table never changes, but a later job may refute its job.
    return { ...kept, job: kept.job && holder.store.job(kept.job.id) };
  }
  const methods = (Object.keys(queries) as QueryName[]).map((name) => [
    name,
    async (input: object = {}) =>
      answerQuery(name, table(readsOnlyPlayed(name, input)), parseQuery(name, { limit: LIMIT, ...input })),
  ]);
  return {
    ...Object.fromEntries(methods),
    export: (format: ExportFormat, { design }: { design?: string } = {}) =>
      exportGame(inOneDesign(table(), design), parse(exportOptions, { format }, 'format').format),
  };
}
