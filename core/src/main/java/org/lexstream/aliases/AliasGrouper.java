package org.lexstream.aliases;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.lexstream.aliases.AliasLink.Safety;
import org.lexstream.curation.CurationDecision;
import org.lexstream.curation.CurationRules;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Joins links into groups, and applies the maintainers' decisions. The result does not depend on the order of either.
 *
 * <p>Only links that are safe both ways join two groups. An ambiguous name is added to the group of each of its
 * meanings, and connects none of them. An approved pair is a group of its own, since synonymy is not transitive.
 */
public final class AliasGrouper {
    /** Bounds the size of a record, and the damage of a wrong link. */
    private static final int MAX_NAMES_PER_GROUP = 24;

    private static final Comparator<AliasLink> STRONGEST_FIRST = Comparator.comparingLong(AliasLink::count)
            .reversed()
            .thenComparing(AliasLink::name)
            .thenComparing(AliasLink::other)
            .thenComparing(AliasLink::kind)
            .thenComparing(AliasLink::safety)
            .thenComparing(AliasLink::evidence);

    /** A group under construction. */
    private static final class Group {
        final SortedMap<String, AliasCluster.Name> names = new TreeMap<>();
        final List<AliasLink> links = new ArrayList<>();
    }

    private final CurationRules rules;
    private final Set<String> ambiguousNames = new HashSet<>();
    private final Map<String, Set<String>> nonSynonyms = new HashMap<>();
    private final Map<String, Group> groupsByName = new HashMap<>();
    private final SortedMap<String, AliasCluster> clusters = new TreeMap<>();

    private AliasGrouper(CurationRules rules) {
        this.rules = rules;
    }

    /** Returns the groups by key: a name, or the verdict and the two names of a decision. */
    public static SortedMap<String, AliasCluster> groupLinks(Collection<AliasLink> links, CurationRules rules) {
        AliasGrouper grouper = new AliasGrouper(rules);
        grouper.applyDecisions();
        grouper.addLinks(links);
        return grouper.clusters;
    }

    private void applyDecisions() {
        Set<List<String>> approvals = new HashSet<>();
        Set<List<String>> refusals = new HashSet<>();
        rules.forEachOverride((word, otherLemma, override) -> {
            if (override.approved() && !rules.isBlocked(word) && !rules.isBlocked(new Word(otherLemma, word.pos()))) {
                approvals.add(List.of(word.lemma(), otherLemma));
            } else if (override.deniesSynonymy()) {
                refusals.add(List.of(word.lemma(), otherLemma));
            }
        });
        approvals.forEach(pair -> addApproval(pair, approvals.contains(pair.reversed())));
        refusals.removeAll(approvals);
        for (List<String> pair : refusals) {
            String name = pair.getFirst();
            nonSynonyms.computeIfAbsent(name, _ -> new HashSet<>()).add(pair.getLast());
            nonSynonyms.computeIfAbsent(pair.getLast(), _ -> new HashSet<>()).add(name);
            clusters.put(
                    createDecisionKey("not-synonym", pair),
                    new AliasCluster(
                            List.of(new AliasCluster.Name(name, name, false)), List.of(), List.of(pair.getLast())));
        }
    }

    private void addApproval(List<String> pair, boolean isMutual) {
        String name = pair.getFirst();
        String other = pair.getLast();
        if (isMutual && name.compareTo(other) > 0) {
            return;
        }
        AliasLink link =
                new AliasLink(name, other, AliasKind.APPROVED, Safety.BOTH_WAYS, 0, "approved by a maintainer");
        clusters.put(
                createDecisionKey("approved", pair),
                new AliasCluster(
                        List.of(new AliasCluster.Name(name, name, true), new AliasCluster.Name(other, other, isMutual)),
                        List.of(link),
                        List.of()));
    }

    private static String createDecisionKey(String verdict, List<String> pair) {
        return pair.stream().map(CurationDecision::escapeKeyPart).collect(Collectors.joining("|", verdict + '|', ""));
    }

    private void addLinks(Collection<AliasLink> allLinks) {
        List<AliasLink> links = separateHomographs(allLinks).stream()
                .filter(link -> link.safety() != Safety.NEEDS_REVIEW)
                .filter(link -> !isBlocked(link.getNameKey()) && !isBlocked(link.getOtherKey()))
                .sorted(STRONGEST_FIRST)
                .toList();
        links.stream()
                .filter(link -> link.safety() == Safety.AMBIGUOUS || link.safety() == Safety.MOSTLY_COMMON_WORD)
                .forEach(link -> ambiguousNames.add(link.getNameKey()));
        links.stream().filter(this::isSafeBothWays).forEach(this::mergeGroups);
        links.stream().filter(link -> !isSafeBothWays(link)).forEach(this::addAmbiguousName);
        for (Group group : new HashSet<>(groupsByName.values())) {
            if (group.names.size() > 1) {
                group.links.sort(STRONGEST_FIRST);
                clusters.put(
                        selectKey(group),
                        new AliasCluster(List.copyOf(group.names.values()), List.copyOf(group.links), List.of()));
            }
        }
    }

    /** Acronyms that differ only in a plural, as SARS and SARs do, are one name to a search engine. */
    private static List<AliasLink> separateHomographs(Collection<AliasLink> links) {
        Map<String, Map<String, Long>> subjectCountsByName = new HashMap<>();
        links.stream()
                .filter(link -> link.kind() == AliasKind.ACRONYM)
                .forEach(link -> subjectCountsByName
                        .computeIfAbsent(link.getNameKey(), _ -> new HashMap<>())
                        .merge(Acronyms.toSubject(link.name()), link.count(), Math::max));
        return links.stream()
                .map(link -> {
                    Map<String, Long> counts = subjectCountsByName.getOrDefault(link.getNameKey(), Map.of());
                    long totalCount =
                            counts.values().stream().mapToLong(Long::longValue).sum();
                    boolean isOutweighed = link.kind() == AliasKind.ACRONYM
                            && counts.getOrDefault(Acronyms.toSubject(link.name()), 0L)
                                    < AcronymLinker.DOMINANT_SHARE * totalCount;
                    return isOutweighed
                            ? new AliasLink(
                                    link.name(),
                                    link.other(),
                                    link.kind(),
                                    Safety.MINOR_MEANING,
                                    link.count(),
                                    link.evidence())
                            : link;
                })
                .toList();
    }

    /** Returns the first name that is in no other group. */
    private String selectKey(Group group) {
        return CurationDecision.escapeKeyPart(group.names.keySet().stream()
                .filter(name -> group.equals(groupsByName.get(name)))
                .findFirst()
                .orElseThrow());
    }

    private boolean isBlocked(String name) {
        return rules.isBlocked(new Word(name, WordClass.PROPN)) || rules.isBlocked(new Word(name, WordClass.NOUN));
    }

    private boolean isSafeBothWays(AliasLink link) {
        return link.safety() == Safety.BOTH_WAYS
                && !ambiguousNames.contains(link.getNameKey())
                && !ambiguousNames.contains(link.getOtherKey());
    }

    private void mergeGroups(AliasLink link) {
        Group group = getOrCreateGroup(link.name(), true);
        Group other = getOrCreateGroup(link.other(), true);
        if (!group.equals(other)) {
            if (!canJoin(group, other.names.keySet())) {
                return;
            }
            group.names.putAll(other.names);
            group.links.addAll(other.links);
            other.names.keySet().forEach(name -> groupsByName.put(name, group));
        }
        addLink(group, link);
    }

    private void addAmbiguousName(AliasLink link) {
        boolean isOtherAmbiguous = ambiguousNames.contains(link.getOtherKey());
        if (isOtherAmbiguous && (link.safety() != Safety.BOTH_WAYS || ambiguousNames.contains(link.getNameKey()))) {
            return;
        }
        boolean isMinor = link.safety() == Safety.MINOR_MEANING || link.safety() == Safety.MOSTLY_COMMON_WORD;
        String display = isOtherAmbiguous ? link.other() : link.name();
        String text = Word.normalize(display);
        Group group = getOrCreateGroup(isOtherAmbiguous ? link.name() : link.other(), !isMinor);
        boolean wouldRetrieveOtherMeaning =
                isMinor && group.names.values().stream().anyMatch(AliasCluster.Name::expandable);
        if (!wouldRetrieveOtherMeaning && canJoin(group, Set.of(text))) {
            group.names.putIfAbsent(text, new AliasCluster.Name(text, display, false));
            addLink(group, link);
        }
    }

    private static void addLink(Group group, AliasLink link) {
        Set<String> pair = Set.copyOf(List.of(link.getNameKey(), link.getOtherKey()));
        if (group.links.stream()
                .noneMatch(known -> pair.contains(known.getNameKey()) && pair.contains(known.getOtherKey()))) {
            group.links.add(link);
        }
    }

    private boolean canJoin(Group group, Set<String> names) {
        return group.names.size() + names.size() <= MAX_NAMES_PER_GROUP
                && names.stream()
                        .allMatch(name ->
                                Collections.disjoint(group.names.keySet(), nonSynonyms.getOrDefault(name, Set.of())));
    }

    private Group getOrCreateGroup(String display, boolean isExpandable) {
        return groupsByName.computeIfAbsent(Word.normalize(display), text -> {
            Group group = new Group();
            group.names.put(text, new AliasCluster.Name(text, display, isExpandable));
            return group;
        });
    }
}
