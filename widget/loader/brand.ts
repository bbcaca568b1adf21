/** Black and white have the same WCAG contrast against a colour of this luminance. */
const EVEN_LUMINANCE = 0.179;

function luminance(color: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = Number.parseInt(color.slice(1 + index * 2, 3 + index * 2), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
}

/** The shop's colour (`#rrggbb`) with a text colour that is readable on it. */
export function brandStyles(color: string): string {
  return `.widget{--brand:${color};--on-brand:${luminance(color) > EVEN_LUMINANCE ? "#000" : "#fff"}}`;
}
