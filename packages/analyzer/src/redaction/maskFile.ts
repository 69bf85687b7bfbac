import type { Span } from '../hcl/ast';
import { parseFile } from '../hcl/parseFile';
import type { SourceFile } from '../hcl/SourceFile';
import { maskHcl } from './maskHcl';
import { maskRecipes, maskShellScript } from './maskScripts';
import { maskYaml } from './maskYaml';
import { Stencil } from './Stencil';

type Masker = (stencil: Stencil) => void;

const hclName = /\.(tf|tofu|tfvars|hcl|tfbackend|json)$/;
/** Terragrunt generates Terraform from templates of any name. */
const hclTemplate = /^(provider "[\w-]+"|terraform) \{/m;

/** A file of no known kind shows nothing. */
function maskerOf(source: SourceFile): Masker {
  const { path, text } = source;
  const asHcl = (): Masker => {
    const file = parseFile(source);
    return stencil => maskHcl(stencil, file);
  };
  if (hclName.test(path)) return asHcl();
  if (/\.ya?ml$/.test(path)) return maskYaml;
  if (/(^|\/)((GNU)?makefile|\.?justfile)$|\.(mk|just)$/i.test(path)) return maskRecipes;
  if (/\.(sh|bash|zsh|envrc|env)$/.test(path) || /^#!.*sh\b/.test(text)) return maskShellScript;
  if (/^(clusters|contexts):/m.test(text)) return maskYaml;
  return hclTemplate.test(text) ? asHcl() : () => {};
}

/** Gives any range of a file's text, with all masked that is not known to be harmless. */
export function maskOf(source: SourceFile): (range: Span) => string {
  const masker = maskerOf(source);
  return range => {
    const stencil = new Stencil(source.text, range);
    masker(stencil);
    return stencil.render();
  };
}
