/** This much of what a simulator prints is passed on to stderr. */
const MOST_OUTPUT = 65_536;

/** Passes what a simulator prints on to stderr, until that is a flood. */
export function outputRelay(label: string): (text: string) => void {
  let room = MOST_OUTPUT;
  return (text) => {
    if (room <= 0) return;
    process.stderr.write(text.slice(0, room));
    room -= text.length;
    if (room <= 0) process.stderr.write(`\n${label} prints too much. The rest is not shown.\n`);
  };
}
