/** Quotes `word` as one argument of a command that the user pastes into a shell on `platform`. */
export function quoteShellWord(word: string, platform = process.platform): string {
  if (/^[\w./@:+-]+$/.test(word)) return word;
  if (platform !== 'win32') return `'${word.replaceAll("'", `'\\''`)}'`;
  // Double quotes work in both cmd.exe and PowerShell, unless either would expand or unquote a character.
  if (!/[$`%!"“”„]|\\$/.test(word)) return `"${word}"`;
  return `'${word.replaceAll(/['‘’‚‛]/g, '$&$&')}'`;
}
