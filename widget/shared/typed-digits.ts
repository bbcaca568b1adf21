/** The digits of a code as it was typed or pasted. Full-width, Arabic and Persian zeros all stand at a multiple of 16. */
export function typedDigits(text: string): string {
  return (text.match(/[\d０-９٠-٩۰-۹]/g) ?? []).map((digit) => digit.charCodeAt(0) % 16).join("");
}
