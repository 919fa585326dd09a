// A WGSL module, as Tint prints it, in pieces.

export interface Declaration {
  name: string;
  text: string;
}

/** Names in `text`, without those of members that are accessed. */
export function namesIn(text: string): string[] {
  return text.match(/(?<![\w.@])[A-Za-z_]\w*/g) ?? [];
}

export function replaceNames(text: string, replacement: (name: string) => string | undefined): string {
  return text.replace(/(?<![\w.@])[A-Za-z_]\w*/g, (name) => replacement(name) ?? name);
}

export function declarationsOf(wgsl: string): Declaration[] {
  return wgsl
    .trim()
    .split(/\n\n(?=\S)/)
    .flatMap((text) => {
      const name = /\b(?:fn|struct|alias|const|override|var(?:<[^>]*>)?) (\w+)/.exec(text)?.[1];
      return name ? [{ name, text: text.replace(/\n+/g, "\n") }] : [];
    });
}

export function reachableFrom(roots: string[], declarations: Declaration[]): Declaration[] {
  const texts = new Map(declarations.map(({ name, text }) => [name, text]));
  const reached = new Set(roots);
  for (const name of reached) for (const used of namesIn(texts.get(name) ?? "")) reached.add(used);
  return declarations.filter(({ name }) => reached.has(name));
}
