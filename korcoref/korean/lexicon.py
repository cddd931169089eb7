"""Word lists, written from general knowledge of Korean and checked on training splits only."""

from __future__ import annotations


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FIRST_PERSON = words("나 내 저 제 소인 소생 소첩 짐 과인")
FIRST_PLURAL = words("우리 저희")
SECOND_PERSON = words("너 네 니 당신 자네 그대 임자 여보")
SECOND_PLURAL = words("너희 여러분")
THIRD_PERSON = words("그 그녀 그이 그분 이분 저분 이이 저이 걔 얘 쟤 그놈 이놈 그년 이년 궐자")
REFLEXIVES = words("자기 자신 본인 스스로")
PLACE_PRONOUNS = words("그곳 이곳 저곳 여기 거기 저기")
THING_PRONOUNS = words("그것 이것 저것 그거 이거 저거")
PERSONAL_PRONOUNS = FIRST_PERSON | FIRST_PLURAL | SECOND_PERSON | SECOND_PLURAL | THIRD_PERSON
PRONOUNS = PERSONAL_PRONOUNS | REFLEXIVES | PLACE_PRONOUNS | THING_PRONOUNS
DEMONSTRATIVES = words("이 그 저 본 해당")

FEMALE = words(
    """그녀 여자 여인 여성 소녀 처녀 아가씨 아씨 색시 계집 계집애 계집아이 년 그년 이년 부인 아내
    안해 마누라 처 첩 어머니 어머님 엄마 어미 어멈 모친 할머니 할멈 노파 언니 누나 누이 누님 여동생
    딸 따님 며느리 손녀 이모 고모 숙모 형수 장모 시어머니 아주머니 아줌마 아낙 아낙네 여편네 과부
    마님 마나님 공주 왕비 여왕 왕후 황후 여사 양 여학생 여배우 기생 수녀 장녀 차녀 댁"""
)
MALE = words(
    """남자 남성 사내 사나이 소년 청년 총각 신사 신랑 놈 그놈 이놈 남편 서방 아버지 아버님 아빠
    아비 아범 부친 할아버지 할아범 영감 형 형님 오빠 오라버니 남동생 아우 아들 사위 손자 삼촌 숙부
    장인 시아버지 아저씨 도련님 도령 나리 왕자 태자 세자 첨지 생원 참봉 초시 진사 장남 차남 머슴"""
)
TITLES = words(
    """씨 님 군 양 옹 여사 선생 선생님 교수 박사 대표 사장 회장 부회장 이사 전무 상무 부장 차장 과장
    팀장 대리 실장 국장 원장 소장 관장 총장 교장 학장 대통령 총리 장관 차관 의원 의장 위원 위원장
    시장 지사 군수 대사 대변인 판사 검사 변호사 기자 작가 감독 코치 선수 장군 제독 대령 대위 중위
    목사 신부 스님 주교 교황 왕 대왕 황제 국왕 여왕 왕자 공주 공작 백작 첨지 생원 참봉 초시 진사
    주사 영감 서방 도령 형사 순경 연구원"""
)
# The titles that are nothing else, so that the word before one is likely a name.
RANKS = TITLES - words("군 양 옹 시장 지사 대사 공작 왕 신부 주사 공주 왕자 소장")
OCCUPATIONS = words(
    """사람 인물 아이 애 어린애 어린이 아기 젊은이 늙은이 노인 어른 친구 동무 동료 동생 조카 부모
    자식 손님 주인 양반 녀석 하인 학생 제자 스승 교사 의사 간호사 약사 환자 배우 가수 화가 시인
    소설가 만화가 작곡가 음악가 정치인 정치가 기업인 사업가 방송인 군인 학자 과학자 철학자 요리사
    기사 농부 어부 상인 직원 점원 순사 경찰관 병사 장수 임금 신하 중 승려 애인 연인 선배 후배 이웃
    공격수 수비수 미드필더 골키퍼 투수 포수 내야수 외야수 아나운서 디자이너 피아니스트
    개그맨 모델"""
)
PERSON_NOUNS = FEMALE | MALE | TITLES | OCCUPATIONS
PERSON_SUFFIXES = ("학자", "꾼", "장이", "쟁이", "뱅이", "님")
SURNAMES = words(
    """김 이 박 최 정 강 조 윤 장 임 한 오 서 신 권 황 안 송 전 홍 유 류 고 문 양 손 배 백 허 남 심
    노 하 곽 성 차 주 우 구 민 진 나 지 엄 채 원 천 방 공 현 함 변 염 여 추 도 석 선 설 마 길 표"""
)

PLACE_NOUNS = words(
    """시 군 구 도 읍 면 리 동 주 현 국 나라 국가 왕국 제국 공화국 도시 마을 수도 지역 지방 섬 반도
    대륙 산 산맥 강 호수 바다 해 만 항 항구 역 공항 공원 광장 거리 성 궁 궁전 절 사원 경기장 구장
    시장 건물 다리 해변 계곡 곳"""
)
ORGANISATION_NOUNS = words(
    """회사 기업 업체 그룹 은행 전자 그룹사 대학 대학교 학교 학원 병원 연구소 재단 협회 연맹 위원회
    정부 국회 의회 법원 당 정당 부 청 공사 기관 기구 단체 조합 구단 팀 클럽 리그 밴드 악단 극단
    방송 방송사 신문 신문사 출판사 군대 부대 박물관 미술관 도서관 센터 FC"""
)
EVENT_NOUNS = words(
    "전쟁 전투 대전 사건 사고 혁명 운동 대회 올림픽 월드컵 축제 영화제 선거 회의 회담 경기 행사"
)
TIME_NOUNS = words(
    """년 월 일 시 분 세기 년대 년도 시대 시즌 시절 오늘 어제 내일 오늘날 올해 작년 내년 당시 현재
    아침 점심 저녁 밤 새벽 오전 오후 봄 여름 가을 겨울 날 때 후 전 이후 이전 동안"""
)
SPEECH_VERBS = words(
    """말 말하 말씀 묻 대답 답하 외치 소리 중얼거리 속삭이 부르 부르짖 밝히 전하 덧붙이 설명 강조
    주장 대꾸 이르 지르 꾸짖 호령 떠들 소리치 되묻 질문 답변 제안 선언 고백 부탁 경고 약속 다짐 얘기
    이야기 털어놓 따지 내뱉 투덜거리 타이르 다그치 재촉 당부"""
)
