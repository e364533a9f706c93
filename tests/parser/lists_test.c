// SPDX-License-Identifier: GPL-2.0
/* The client's reading of lists of moves, by samples of each kind. */
#include "kselftest_harness.h"
#include "checking.h"
#include "oracle.h"

#define GOOD	"A B\nA C\nB C\n"
#define REST	"Move disk 2 from A to C\nMove disk 1 from B to C\n"
#define ALL	"Move disk 1 from A to B\n" REST

static const struct {
	int want, numbering;
	const char *text;
} samples[] = {
	{ 1, LETTERS, "C->A, A->B\nA->C\nB->C\n" },
	{ 1, ZERO, "[2, 0, 1]\n[2, 0, 2]\n[1, 1, 2]\n" },
	{ 1, LETTERS, "disc 2 A B\ndisc 2 A C\ndisc 1 B C\n" },
	{ 2, LETTERS, "a b\nA -> C (disk 1)\nB to C\n" },
	{ 1, LETTERS, "A -> B (disk 2)\n" },
	{ 2, LETTERS, "A B\nA B\nwhat follows A -> D is read too" },
	{ 1, LETTERS, "" },
	{ 0, LETTERS, "1. diski A dan B ye\n2. diski A dan C ye\n1. diski B dan C ye\n" },
	{ 2, LETTERS, "2. diski A dan B ye\n2. diski A dan C ye\n1. diski B dan C ye\n" },
	{ 2, LETTERS, "A to B\nA to D\nA to C\nB to C\n" },
	{ 2, LETTERS, GOOD "C D\n" },
	{ 2, LETTERS, GOOD "D -> E\n" },
	{ 2, LETTERS, GOOD "1 -> 2\n" },
	{ 2, LETTERS, GOOD "Move disk 1 to A\n" },
	{ 2, LETTERS, GOOD "Move disk 1 from left to right\n" },
	{ 1, LETTERS, GOOD "CA\n" },
	{ 2, LETTERS, "von A nach B\nvon A nach D\nvon A nach C\nvon B nach C\n" },
	{ 2, ONE, "1 2\n1 4\n1 3\n2 3\n" },
	{ 2, NAMES, "left middle\nleft top\nleft right\nmiddle right\n" },
	{ 1, LETTERS, "1 A B\n1 A C\n1 B C\n" },
	{ 2, LETTERS, "left to middle\nleft to right\nmiddle to right\n" },
	{ 2, LETTERS, "A B\nDisk 2 moves from A to D\nA C\nB C\n" },
	{ 2, LETTERS, "A B\nMove 2 disks from A to D\nA C\nB C\n" },
	{ 2, LETTERS, GOOD "Move disk 1 from C to D:\n" },
	{ 2, ZERO, "[[1, 0, 1], [2, 0, 2], [1, -1, 2]]\n" },
	{ 2, LETTERS, "Disk -1 A B\nA C\nB C\n" },
	{ 1, LETTERS, "disk,from,to\n1,A,B\n2,A,C\n3,B,C\n" },
	{ 1, LETTERS, "1. A -> B [2]\n2. A -> C [2]\n3. B -> C [1]\n" },
	{ 1, LETTERS, "disk number 1 A B\ndisk number 2 A C\ndisk number 3 B C\n" },
	{ 2, LETTERS, "disk two A B\ndisk one A C\ndisk two B C\n" },
	{ 0, ZERO, "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]\n" },
	{ 0, ZERO, "moves = [\n  [1, 0, 1],\n  [2, 0, 2],\n  [1, 1, 2]\n]\n" },
	{ 0, LETTERS, "[('A', 'B'), ('A', 'C'), ('B', 'C')]\n" },
	{ 0, LETTERS, "A-B; A-C; B-C\n" },
	{ 0, LETTERS, "Moves: A->B, A->C, then B->C." },
	{ 0, LETTERS, "Solving from A to C:\nA -> B\nA -> C\nB -> C\n" },
	{ 2, LETTERS, "**From A to C:**\n" GOOD },
	{ 0, LETTERS, "Move 2 disks from A to C, using B:\n" GOOD },
	{ 0, LETTERS, "\033[33mA\033[0m \033[1;33mB\033[0m\nA C\nB C\n" },
	{ 0, NAMES, "left to middle\nLEFT to right\nmiddle to right\n" },
	{ 0, LETTERS, "to B from A\nC <- A\n{\"to\": \"C\", \"from\": \"B\"}\n" },
	{ 0, LETTERS,
	  "Welcome to Hanoi\nHere is a solution\n2 disks, 3 moves\nA B\nA C\nB C\nAll disks are on C\n"
	},
	{ 0, LETTERS,
	  "Move a disk from A to B\nMove a disk from A to C\nMove a disk from B to C\n"
	},
	{ 2, LETTERS,
	  "First, move the small disk from A to B.\nThen the big disk goes from A to C.\nFinally, B to C.\n"
	},
	{ 0, LETTERS,
	  "Déplacer le disque 1 de A vers B\nDéplacer le disque 2 de A vers C\nDéplacer le disque 1 de B vers C\n"
	},
	{ 0, LETTERS, "从A移动到B\n从A移动到C\n从B移动到C\n" },
	{ 0, LETTERS, "A -> B:\nA: [2]\nB: [1]\nC: []\nA -> C:\nB -> C:\n" },
	{ 0, LETTERS, "A -> B [[2], [1], []]\nA -> C [[], [1], [2]]\nB -> C [[], [], [2, 1]]\n" },
	{ 2, LETTERS,
	  "2024-01-01 12:00:01 INFO A -> B\n2024-01-01 12:00:01 INFO A -> C\n2024-01-01 12:00:01 INFO B -> C\n"
	},
	{ 0, LETTERS, "Move 1 disk from A to B\nMove 1 disk from A to C\nMove 1 disk from B to C" },
	{ 0, ONE, "n = 2\nfrom=1 to=2\nfrom=1 to=3\nfrom=2 to=3\n" },
	{ 0, LETTERS, "from;to\nA;B\nA;C\nB;C\n" },
	{ 2, LETTERS, "1. A B\n1. A C\n1. B C\n" },
	{ 0, ONE, "3\n1 2\n1 3\n2 3\nTotal moves: 3\n" },
	{ 0, ONE, "step,disk,from,to\n1,1,1,2\n2,2,1,3\n3,1,2,3\n" },
	{ 0, ONE, "Move disk from pole 1 to pole 3\rdisk2: 1 2\rstep 3: 3-2\r" },
	{ 2, LETTERS, "disk one A B\ndisk two A C\ndisk one B C\n" },
	{ 2, LETTERS,
	  "from source peg A to target peg C\nfrom source A to spare B\nfrom target C to spare B\n"
	},
	{ 0, LETTERS, "A (source) -> C (target)\nA (source) -> B\nC (target) -> B\n" },
	{ 0, LETTERS, "Source: A\nTarget peg: C\n" GOOD "Every disk has been moved to C.\n" },
	{ 2, LETTERS, "Step 1/3: A -> B\n[2/3] A -> C\nStep 3 of 3: B -> C\n" },
	{ 2, LETTERS, "a) A -> B\nb) A -> C\nc) B -> C\nd) done\n" },
	{ 2, LETTERS, "Start at A\nA B 0.01 s\nA C 0.01 s\nB C 0.02 s\n" },
	{ 0, ONE, "moveDisk(1, 2)\nmoveDisk(1, 3)\nmoveDisk(2, 3)\n" },
	{ 0, LETTERS, "a nach B\na nach C\nB nach C\n" },
	{ 2, LETTERS, "Move disk 1 from A to B\nNow big disk: A to C\nMove disk 1 from B to C" },
	{ 2, LETTERS, "Put the small disk from A to B\nThe big disk goes from A to B\n" },
	{ 2, LETTERS, "A -> B\nMove the largest disk from A to C:\nB -> C\n" },
	{ 2, LETTERS, "A B\nDisk 2 is now free on A, and C is empty.\nA C\nB C\n" },
	{ 2, LETTERS, "move_no,disk_no,to_peg,from_peg,time\n1,1,B,A\n2,2,C,A\n3,1,C,B\n" },
	{ 0, ONE, "1 -> 2\nTower 1: 2\nTower 2: 1\nTower 3:\n1 -> 3\n2 -> 3\n" },
	{ 2, ONE, "2 1\n1 -> 2\n1 -> 3\n2 -> 3\n2 1\n" },
	{ 2, LETTERS, "A (source) C (target)\nA (source) B (aux)\nC (target) B (aux)\n" },
	{ 0, LETTERS, "to,from\nB,A\nC,A\nC,B\n" },
	{ 0, ONE, "from,to,disk\n1,2,1\n1,3,2\n2,3,1\n" },
	{ 0, ONE, "1 2 1\n1 3 2\n2 3 1\n" },
	{ 0, ONE, "1 2 [[2], [1], []]\n1 3 [[], [1], [2]]\n2 3 [[], [], [2, 1]]\n" },
	{ 2, ONE, "1) 1 -> 2\n2) 1 -> 3\n3) 2 -> 3\nTotal: 2^2 - 1 = 3\n" },
	{ 2, ONE, "1: 2 1\n2:\n3:\n1 -> 2\n1 -> 3\n2 -> 3\n" },
	{ 2, LETTERS, "disk 0 A B\ndisk 1 A C\ndisk 0 B C\n" },
	{ 0, LETTERS, "AB AC BC\n" },
	{ 2, ZERO, "0 1 0 2\n1 2\n" },
	{ 2, LETTERS, "Goal: A -> C\n" GOOD },
	{ 1, LETTERS, "[\n{\n\"from\": \"A\",\n\"to\": \"B\"\n},\n" },

	/* The answer */
	{ 0, LETTERS, GOOD "<answer>\n" GOOD "</answer>\n" },
	{ 0, LETTERS, "<answer>A A</answer> No.\n<ANSWER>" GOOD "</ANSWER>" },
	{ 1, LETTERS, GOOD "<answer>\nA B\nA C\n</answer>\n```\n" GOOD "```\n" },
	{ 2, LETTERS, GOOD "<answer>none</answer>" },
	{ 0, ONE, "<answer>1->2, 1->3, 2->3</answer>" },
	{ 0, ZERO, "Both disks go from peg 0 to peg 2.\n\nmoves = [[1,0,1],[2,0,2],[1,1,2]]\n" },
	{ 0, ZERO, "moves = [\n [1,0,1], # from 0 to 1\n # the large disk\n [2,0,2],\n [1,1,2]]" },
	{ 0, ZERO, "moves = [[1,0,1],[2,0,2],[1,1,2]], as moves = [[disk, from, to], ...]" },
	{ 1, ZERO, "moves = [[1,0,1],[2,0,2],[1,1,2]] or moves = [[1,0,1],[2,0,2]]" },
	{ 0, LETTERS, "{\"from\": \"A\", \"to\": \"C\", \"moves\": [\"AB\", \"AC\", \"BC\"]}" },
	{ 0, LETTERS, "From A to C.\n```text\n" GOOD "```\n```\nA: []\nB: []\nC: [2, 1]\n```\n" },
	{ 2, LETTERS, "```\nA B\n```\nThen\n```\nA C\nB C\n```\n" },
	{ 2, LETTERS, "A B\nA B\nThat was wrong. Again.\n" GOOD },
	{ 2, LETTERS, GOOD "A->B, A->C, B->C\n" },

	/* Records */
	{ 2, LETTERS, "A B\nA C\n// B C\n" },
	{ 0, LETTERS, "A->B A->C B->C" },
	{ 0, ZERO,
	  "disk from 0 to 1 : [[2], [1], []]\ndisk from 0 to 2 : [[], [1], [2]]\ndisk from 1 to 2 : [[], [], [2, 1]]\n"
	},
	{ 0, LETTERS, "A -> B (A: [2], B: [1], C: [])\nA -> C\nB -> C\n" },
	{ 0, ONE, "[\n [\n 1,\n 1,\n 2\n ],\n [2, 1,\n 3], [1, 2, 3]\n]" },

	/* Shapes and their columns */
	{ 0, LETTERS,
	  "Llevar disco 1 de A a B\nLlevar disco 2 de A a C\nLlevar disco 1 de B a C\n"
	},
	{ 1, LETTERS,
	  "Llevar disco 1 de A a B\nLlevar disco 2 de A a C\nLlevar disco 2 de B a C\n"
	},
	{ 2, LETTERS,
	  "Llevar disco 1 de A a B\nLlevar disco 1 de A a C\nLlevar disco 1 de B a C\n"
	},
	{ 0, LETTERS,
	  "Size of the puzzle: shifting disk from A to B\nshifting disk from A to C\nshifting disk from B to C\n"
	},
	{ 2, LETTERS, "Put on B the top of A\nPut on C the top of A\nPut on C the top of B\n" },
	{ 1, ONE, "1 1 2\n1 1 3\n1 2 3\n" },

	/* Nothing that could be a move is left out */
	{ 0, LETTERS, "Enter the number of disks Move disk 1 from A to B\n" REST },
	{ 0, LETTERS, "First of all, move disk 1 from A to B.\n" REST },
	{ 2, LETTERS, "Disks? B -> C\nA -> B\nA -> C\nB -> C\n" },
	{ 2, LETTERS, ALL "Now move disk 2 from C to A:\n" },
	{ 2, LETTERS, "# 1: A -> B\n# 2: A -> C\n# 3: B -> C\n" },
	{ 2, LETTERS, "step,from,to\n1,A,B\n2,A,C\n#N/A,B,C\n" },
	{ 2, LETTERS, "```\nA -> B\nA -> C\n```\nB -> C\n" },
	{ 0, ZERO, "moves = [[1,0,1],[2,0,2],[1,1,2]]\nbad_moves = [[1,1,0]]\n" },
	{ 0, ZERO, "moves = [[1,0,1],[2,0,2]] + [[1,1,2]]\n" },
	{ 1, ZERO, "moves = [[1,0,1],[2,0,2],[1,1,2]] + [[1,2,0]]\n" },
	{ 2, ZERO, "# moves = [[1,0,1],[2,0,2],[1,1,2]]\n" },
	{ 2, ZERO, "[0, 1]\n[0, 2]\n[-1, 2]\n" },
	{ 2, LETTERS, "A -> B\nA -> C\n~~B -> C~~\n" },
	{ 2, LETTERS,
	  "Move disk one from A to B\nMove disk one from A to C\nMove disk one from B to C" },
	{ 0, LETTERS, "| # | Disk | To | From |\n|1|1|B|A|\n|2|2|C|A|\n|3|1|C|B|\n" },

	/* Everything else */
	{ 2, LETTERS, "A B\nA C\nERROR: cannot move disk 1 from B to C\n" },
	{ 2, ONE, "9\n1 2\n1 3\n2 3\n" },
	{ 2, ONE, "1 2\n1 3\n2 3\n4\n" },
	{ 2, LETTERS, "From A to B\nA C\nB C\n" },
	{ 2, NAMES, "(move d1 d2 middle)\n(move d2 left right)\n(move d1 middle d2)\n" },
};

TEST(samples_of_each_kind)
{
	for (size_t i = 0; i < ARRAY_SIZE(samples); i++) {
		EXPECT_EQ(samples[i].want, check(samples[i].text, 2, samples[i].numbering, NULL))
			TH_LOG("%s, for:\n%s", list.fault.text, samples[i].text);
	}
}

TEST(other_numbers_of_disks)
{
	EXPECT_EQ(REFUSED, check("move(A, C);\nmove(C, D);\n", 1, LETTERS, NULL));
	EXPECT_EQ(0, check("disk,to,from\n1,C,A\n", 1, LETTERS, NULL));
	EXPECT_EQ(1, check("disk,from,to\n1,A,C\n2,A,B\n3,C,B\n4,A,C\n5,B,A\n6,B,C\n7,A,C\n", 3,
			   LETTERS, NULL));
}

TEST(a_template_is_suggested_only_if_it_works)
{
	static const struct {
		bool is_suggested;
		int disks;
		const char *text;
	} refused[] = {
		{ true, 2, "Put on B the top of A\nPut on C the top of A\nPut on C the top of B" },
		{ true, 2, "d'A à B via C\nd'A à C via B\nd'B à C via A\n" },
		{ true, 1, "Mover disco 1 de A a C\n" },
		{ false, 2, "disk 0: A -> B\ndisk 1: A -> C\ndisk 0: B -> C\n" },
		{ false, 2,
		  "원반 1을 A에서 B로\n원반 2를 A에서 C로\n"
		  "원반 1을 B에서 C로\n" },
		{ false, 2, "Goal: A -> C\n" GOOD },
	};

	for (size_t i = 0; i < ARRAY_SIZE(refused); i++) {
		const char *format;

		ASSERT_EQ(REFUSED, check(refused[i].text, refused[i].disks, LETTERS, NULL));
		format = suggestion();
		ASSERT_EQ(refused[i].is_suggested, !!format)
			TH_LOG("%s", list.fault.text);
		if (format)
			EXPECT_EQ(0, check(refused[i].text, refused[i].disks, LETTERS, format));
	}
}

TEST(a_template_is_strict)
{
	EXPECT_EQ(0, check("small: A→B!\nbig: A→C\nB→C", 2, LETTERS, "* {from} → {to}"));
	EXPECT_EQ(1, check("[B,A,1]\n[C,A,1]\n[C,B,1]", 2, LETTERS, "[{to}, {from}, {disk}]"));
	EXPECT_EQ(REFUSED, check(GOOD "and back from C to A", 2, LETTERS, "{from} {to}"));
	EXPECT_EQ(REFUSED, check(GOOD "C D", 2, LETTERS, "{from} {to}"));
	EXPECT_EQ(REFUSED, check(GOOD, 2, LETTERS, "{from} -> {to}"));
	EXPECT_EQ(REFUSED, check("Mvoe disk 2 from A to C\n" ALL, 2, LETTERS,
				 "Move disk {disk} from {from} to {to}"));
	EXPECT_EQ(REFUSED, check(ALL, 2, LETTERS, "* from {from} to {to}"));
}

TEST_HARNESS_MAIN
