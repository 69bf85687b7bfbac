import { providerTypes, type ProviderType } from '../report';

const name = String.raw`[A-Za-z_][\w-]{0,120}`;
const key = String.raw`(?:\[(?:\d{1,9}|"[^"]{0,300}")\])?`;
const modules = String.raw`(?:module\.${name}${key}\.){0,20}`;
const provider = String.raw`provider(?:\["[^"]{1,200}"\]|\.${name})(?:\.${name})?${key}`;
// Terraform 0.11 writes an index as `.0`.
const resource = String.raw`(?:(?:data|ephemeral)\.)?[a-z][a-z\d]{0,40}_\w{1,120}\.${name}(?:\.\d{1,9})?${key}`;

/** The source of a pattern for a resource's or a provider configuration's address in a log. */
export const addressPattern = `${modules}(?:${provider}|${resource}|data\\.external\\.${name})`;

/** An address as reports write it. Instance keys are values, which can be secret. */
export function plainAddress(logged: string): string {
  return logged
    .replace(/provider\["(?:[^"]*\/)?([\w-]+)"\]/, 'provider.$1')
    .replace(/\[(?:\d+|"[^"]*")\]|\.\d+$/g, '');
}

/** What a log from before Terraform 0.15 says of an address: neither its modules nor an alias. */
export function localAddress(address: string): string {
  return plainAddress(address)
    .replace(/^(?:module\.[^.]+\.)+/, '')
    .replace(/^(provider\.[^.]+)\..*/, '$1');
}

/** The module calls that lead to an address, such as `module.a` and `module.a.module.b`. */
export function modulesOf(plain: string): string[] {
  return [...plain.matchAll(/module\.[^.]+\./gy)].map(({ 0: call, index }) =>
    plain.slice(0, index + call.length - 1),
  );
}

/** The audited provider that an address belongs to by its type, if any. */
export function providerTypeOf(address: string): ProviderType | undefined {
  const type = /^(?:data\.|ephemeral\.|provider\.)?([a-z\d]+)/.exec(localAddress(address))?.[1];
  return providerTypes.find(audited => audited === type);
}
