import type { ComponentChildren, VNode } from "preact";
import "./table.css";

export interface Column<Row> {
  header: string;
  /** For a column of buttons, which needs no visible heading. */
  hideHeader?: boolean;
  numeric?: boolean;
  cell: (row: Row) => ComponentChildren;
}

interface TableProps<Row> {
  /** Names the table for screen readers. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string;
}

export function Table<Row>({ label, columns, rows, rowKey }: TableProps<Row>): VNode {
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, hideHeader, numeric }) => (
              <th key={header} scope="col" data-numeric={numeric}>
                <span class={hideHeader ? "visually-hidden" : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ header, numeric, cell }) => (
                <td key={header} data-numeric={numeric}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
