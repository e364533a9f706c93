/* SPDX-License-Identifier: GPL-2.0 */
#ifndef BOARD_H
#define BOARD_H

/* board.dtso, compiled */
extern const char __dtbo_board_begin[], __dtbo_board_end[];
extern struct platform_driver scales_bus_driver;

#endif /* BOARD_H */
