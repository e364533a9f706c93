/* SPDX-License-Identifier: GPL-2.0 */
/* A puzzle has been solved. */
TRACE_EVENT(hanoi_plan,
	    TP_PROTO(const struct hanoi_plan *plan),
	    TP_ARGS(plan),
	    TP_STRUCT__entry(__field(u32, disks) __field(u32, transfers)),
	    TP_fast_assign(__entry->disks = hanoi_board_disks(&plan->puzzle.start);
			   __entry->transfers = plan->count;),
	    TP_printk("disks=%u transfers=%u", __entry->disks, __entry->transfers)
);
