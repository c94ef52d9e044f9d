[M2] (lifegame)
#R B36/S23
#G 12
#N Планер
#C Rule: not a setting
#C "two\x0alines"
#C
#C   indented
$$$$$$.*$..*$
***$
4 0 1 0 2
5 0 3 0 0
6 4 0 0 0
7 0 0 5 0
