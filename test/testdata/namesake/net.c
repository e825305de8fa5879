int Java_Namesake_seven(void) { return 7; }
