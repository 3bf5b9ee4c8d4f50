/** Up to four agents, named s0, s1 and so on, are placed by their skill and luck. The first earns 1 and the last 0. */
export default function simulate(profile, seed) {
  const forms = profile.map((name, seat) => (Number(name.slice(1)) % 20) + ((seed >> (6 * seat)) & 63) + seat / 4);
  return forms.map((form) => forms.filter((other) => other < form).length / (forms.length - 1));
}
