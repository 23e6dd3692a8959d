% The rules of tic-tac-toe. Squares run from 1 to 9, row by row. Teach moves as "Cross marks 5."
player(cross; nought).
square(1..9).
line(1,2,3; 4,5,6; 7,8,9; 1,4,7; 2,5,8; 3,6,9; 1,5,9; 3,5,7).

winner(P) :- line(A, B, C), marks(P, A), marks(P, B), marks(P, C).
taken(S) :- marks(P, S).
free(S) :- square(S), not taken(S).

threatens(P, A) :- line(A, B, C), free(A), marks(P, B), marks(P, C).
threatens(P, B) :- line(A, B, C), marks(P, A), free(B), marks(P, C).
threatens(P, C) :- line(A, B, C), marks(P, A), marks(P, B), free(C).

drawn(game) :- not free(_), not winner(_).
