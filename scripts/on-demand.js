import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePath, parseSync } from 'vite';

const SERVICE = join(import.meta.dirname, '../engine/service');
const inService = (path) => normalizePath(join(SERVICE, path));
const STAND_IN = '\0stand-in:';

/**
 * A plugin for the worker's build. Whoever imports a function that `engine/service/rest.ts` lists gets a stand-in for it,
 * and so the function, and all that it alone needs, goes into a script of its own.
 * @returns {import('vite').Plugin}
 */
export function onDemand() {
  const rest = inService('rest.ts');
  const { body } = parseSync(rest, readFileSync(rest, 'utf8')).program;
  const listed = new Map(
    body.map(({ source, specifiers }) => [inService(source.value), specifiers.map(({ local }) => local.name)]),
  );
  return {
    name: 'on-demand',
    enforce: 'pre',
    resolveId(source, importer) {
      if (!importer || importer === rest || !source.startsWith('.')) return;
      const id = normalizePath(join(importer, '..', source));
      if (listed.has(id)) return { id: STAND_IN + id, moduleSideEffects: false };
    },
    load(id) {
      if (!id.startsWith(STAND_IN)) return;
      const real = id.slice(STAND_IN.length);
      const code = [
        `import { standIn } from ${JSON.stringify(inService('on-demand.ts'))};`,
        `export * from ${JSON.stringify(real)};`,
        ...listed.get(real).map((name) => `export const ${name} = /* @__PURE__ */ standIn('${name}');`),
      ];
      return code.join('\n');
    },
  };
}
