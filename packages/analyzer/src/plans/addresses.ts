import { isAudited, switchesOf } from '../knowledge/providers';

const instanceKey = /\[(?:\d+|\*|"(?:[^"\\]|\\.)*")\]/g;
const resourceAddress = /^(?:module\.[^.]+\.)*(?:data\.)?[^.]+\.[^.]+$/;
const maxAddressLength = 10_000;

/** Instance keys are values, so no address leaves a plan with one. */
export function withoutKeys(address: string): string {
  return address.length > maxAddressLength ? '' : address.replace(instanceKey, '');
}

/** Whether text is made of names and dots alone. */
export function isName(text: string): boolean {
  return /^[\p{L}\p{M}\p{N}_.-]+$/u.test(text);
}

export function isResourceAddress(address: string): boolean {
  return isName(address) && resourceAddress.test(address);
}

/** The modules of an address, as a prefix such as `module.a.module.b.`, or empty in the root. */
export function modulePrefixOf(address: string): string {
  return /^(?:module\.[^.]+\.)*/.exec(address)?.[0] ?? '';
}

/** The prefix of the module that calls the one with this prefix. */
export function callerOf(prefix: string): string {
  return prefix.replace(/module\.[^.]+\.$/, '');
}

export function typeOf(address: string): string {
  return address.split('.').at(-2) ?? '';
}

export function isDataSource(address: string): boolean {
  return address.startsWith('data.', modulePrefixOf(address).length);
}

/** Whether it is a resource or a data source of a provider that always calls a cluster. */
export function isKubernetesObject(address: string): boolean {
  const [provider] = typeOf(address).split('_');
  return isAudited(provider) && !switchesOf(provider);
}
