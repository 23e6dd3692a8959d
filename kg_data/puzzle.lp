% Three neighbours each keep a different pet and drink a different drink. Who keeps the parrot?
neighbour(ada; ben; cleo).
pet(cat; dog; parrot).
drink(tea; coffee; juice).

1 { keeps(N, P) : pet(P) } 1 :- neighbour(N).
1 { drinks(N, D) : drink(D) } 1 :- neighbour(N).
:- keeps(A, P), keeps(B, P), A != B.
:- drinks(A, D), drinks(B, D), A != B.

% The dog's keeper drinks coffee, and the parrot's keeper does not drink tea.
:- keeps(N, dog), not drinks(N, coffee).
:- keeps(N, parrot), drinks(N, tea).
% Ada drinks tea, and Ben does not keep the dog.
:- not drinks(ada, tea).
:- keeps(ben, dog).
