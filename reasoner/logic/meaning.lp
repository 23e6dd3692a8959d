% The well-founded meaning of a slice. Atoms (A), instances (I, J) and choices (C) are numbers.
%
%   head(I,A)  needs(I,A)  unless(I,A)   I derives an atom from others, barring its exceptions
%   shaky(I)                             I rests on something outside the slice that is in doubt
%   threatens(J,I)  beats(J,I)           J clashes with I, and does not lose to it / and wins
%   option(C,A)  case(I,C,A)             one option of C holds; I applies if that is A
%
% Each atom has a sure and a maybe copy, and each copy reads negation from the other. An atom that
% is maybe but not sure is in conflict. A model always exists, so a conflict stays where it is.

#defined needs/2. #defined unless/2. #defined shaky/1. #defined threatens/2. #defined beats/2.
#defined option/2. #defined case/3. #defined suppose/2. #defined head/2.

instance(I) :- head(I,_).

unsure(I)   :- unless(I,A), maybe(A).
unsure(I)   :- shaky(I).
excepted(I) :- unless(I,A), sure(A).
excepted(I) :- case(I,C,A), not picked(C,A).
unsure(I)   :- excepted(I).

applies(I)   :- instance(I), sure(A) : needs(I,A); not unsure(I).
may_apply(I) :- instance(I), maybe(A) : needs(I,A); not excepted(I).

threatened(I) :- threatens(J,I), may_apply(J).
beaten(I)     :- beats(J,I), applies(J).

wins(I)   :- applies(I), not threatened(I).
stands(I) :- may_apply(I), not beaten(I).

sure(A)  :- head(I,A), wins(I).
maybe(A) :- head(I,A), stands(I).

% Reasoning by cases. A case that is refuted, or that leads to a conflict, counts only if all do.
1 { picked(C,A) : option(C,A) } 1 :- option(C,_).
:- suppose(C,A), not picked(C,A).
by_cases :- option(_,_).
:~ case(I,C,_), may_apply(I), not wins(I). [1@2,C]
:~ by_cases, torn(A). [1@1,A]

% What holds in every model is the well-founded model, of every case that counts.
torn(A)  :- maybe(A), not sure(A).
falls(I) :- instance(I), not stands(I).
idle(I)  :- instance(I), not may_apply(I).

#show sure/1. #show torn/1. #show wins/1. #show falls/1. #show idle/1.
