package adapter

import (
	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

const builderClass = "java/lang/StringBuilder"

func (c *code) newBuilder() {
	c.construct(builderClass)
	c.call(bytecode.Invokespecial, builderClass, "<init>", "()V")
}

func (c *code) stringify() {
	c.call(bytecode.Invokestatic, "java/lang/String", "valueOf", "("+objectType+")"+stringType)
}

// append adds the value on the stack to the builder beneath it.
func (c *code) append(operand string) {
	if operand == "B" || operand == "S" {
		operand = "I"
	} else if classfile.Letter(operand) == 'L' && operand != stringType {
		c.stringify()
		operand = stringType
	}
	c.call(bytecode.Invokevirtual, builderClass, "append", "("+operand+")L"+builderClass+";")
}

func (c *code) appendText(text string) {
	if text != "" {
		c.op(bytecode.LdcW, c.class.String(text))
		c.append(stringType)
	}
}
