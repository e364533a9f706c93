# SPDX-License-Identifier: GPL-2.0
%YAML 1.2
---
$id: http://devicetree.org/schemas/input/hanoi,console.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Console of the Hanoi machine

maintainers:
  - The hanoi project <maintainers@hanoi.example>

description:
  A panel with a button for each of the three pegs, and on some models a lamp.

properties:
  compatible:
    const: hanoi,console

  button-gpios:
    description: The buttons of the pegs A, B and C. A line is active while its button is down.
    minItems: 3
    maxItems: 3

  linux,keycodes:
    description: The key that each button stands for.
    $ref: /schemas/types.yaml#/definitions/uint32-array
    minItems: 3
    maxItems: 3
    items:
      maximum: 0x2ff

  lamp-gpios:
    description: The lamp is lit while this line is active.
    maxItems: 1

required:
  - compatible
  - button-gpios
  - linux,keycodes

additionalProperties: false

examples:
  - |
    #include <dt-bindings/gpio/gpio.h>
    #include <dt-bindings/input/input.h>

    console {
        compatible = "hanoi,console";
        button-gpios = <&gpio1 20 GPIO_ACTIVE_HIGH>,
                       <&gpio1 21 GPIO_ACTIVE_HIGH>,
                       <&gpio1 22 GPIO_ACTIVE_HIGH>;
        linux,keycodes = <KEY_1 KEY_2 KEY_3>;
    };
