# Writes the C file TO, which defines NAME as the text of the file FROM.
file(READ ${FROM} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${digits}")
file(WRITE ${TO} "const unsigned char ${NAME}[] = {\n${bytes}0};\n")
