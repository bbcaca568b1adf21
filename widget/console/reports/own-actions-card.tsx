import type { VNode } from "preact";
import type { OwnActionFigures } from "../../../schema/api/reports.ts";
import { Card } from "../ui/page.tsx";
import { type Column, Table } from "../ui/table.tsx";

const COLUMNS: Column<OwnActionFigures>[] = [
  { header: "Action", cell: ({ title }) => title },
  { header: "Automatic", numeric: true, cell: ({ automatic }) => automatic },
  { header: "By staff", numeric: true, cell: ({ staff }) => staff },
  { header: "Failed", numeric: true, cell: ({ failed }) => failed },
];

export function OwnActionsCard({ rows }: { rows: OwnActionFigures[] }): VNode {
  return (
    <Card
      title="Your own actions"
      description="How often each was carried out. Any money that they paid is among the remedies."
    >
      <div class="small">
        <Table label="Your own actions" columns={COLUMNS} rows={rows} rowKey={({ actionId }) => actionId} />
      </div>
    </Card>
  );
}
